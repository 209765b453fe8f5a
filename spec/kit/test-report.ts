import Type from "typebox";
import {
  choice,
  closed,
  count,
  flag,
  formatVersion,
  list,
  map,
  names,
  optional,
  text,
} from "../building-blocks.ts";
import { Basis, FailureCause, Faults, Level, Profile, Way } from "./parts/vocabulary.ts";

const statuses = ["pass", "fail", "expected-failure", "not-applicable", "not-observable", "error"];

const CaseEvidence = closed(
  {
    input: map(Type.String(), "The files and packs that the case set up, by path."),
    expected: Type.Unknown({ description: "The expectation that did not hold." }),
    observed: Type.Unknown({ description: "The observations that it was judged on." }),
  },
  {
    title: "CaseEvidence",
    description: "What a failure rests on. Scratch paths are written as placeholders.",
  },
);

const CaseResult = closed(
  {
    id: text("The case."),
    requirement: text("Its requirement."),
    level: Level,
    status: choice(statuses, "The result.", { title: "Status" }),
    message: Type.String({ description: "Why, for any status but `pass`." }),
    section: optional(
      text(
        "For a failure or an error: the section of the spec that states its requirement, as a path in rolecall's package.",
      ),
    ),
    cause: optional(FailureCause),
    observed: optional(Faults),
    because: optional(
      choice(
        ["profile", "target", "feature"],
        "For `not-applicable`: the profile is not claimed, the case needs the other kind of target, the host has no such layer, mode or key, or the pack does not deliver roles in that way.",
      ),
    ),
    basis: optional(Basis),
    origin: optional(
      choice(
        ["boundary", "random", "own"],
        "Generated from a schema, a topic of `--generate`, or a case of your own, which counts as a MUST. Absent for any other.",
      ),
    ),
    requirementText: optional(text("The text of a requirement of your own.")),
    blockedBy: optional(text("For `error`: the case whose failure blocks this one.")),
    baselineReason: optional(text("The baseline accepts this result, for this reason.")),
    evidence: optional(CaseEvidence),
    seconds: optional(
      Type.Number({ minimum: 0, description: "How long it took, in a run that was timed for JUnit." }),
    ),
    rerun: optional(text("The command that reruns this case.")),
    trace: optional(text("The path of the saved trace of the experiment that decided it.")),
    needsWarmPi: optional(
      flag("The failure came in a Pi that had served other cases, and not again in a new one."),
    ),
  },
  { title: "CaseResult", description: "The result of one case." },
);

const ProfileVerdict = closed(
  {
    profile: Profile,
    verdict: choice(
      ["conformant", "partial", "failing"],
      "`failing` if a MUST failed, expected or not; `partial` if one was not run; else `conformant`.",
    ),
    failedShoulds: count("SHOULD cases that failed, expected or not."),
    onlyReference: flag("No implementation but rolecall's own has been run on this profile."),
  },
  { title: "ProfileVerdict", description: "The verdict on one profile." },
);

const HostFeature = closed(
  {
    name: text("Its kind and name, such as `mode parallel`, `key model` or `folder {cwd}/.pi/agents`."),
    status: choice(["found", "absent", "unseen"], "`unseen` if it was looked for, and could not be driven."),
    message: optional(text("Why, for any status but `found`.")),
  },
  { title: "HostFeature", description: "A mode, a key or a folder that was looked for." },
);

const Summary = closed(
  {
    total: count("All results."),
    ...Object.fromEntries(
      statuses.map((status) => [status, count(`Results with the status \`${status}\`.`)]),
    ),
    profiles: list(ProfileVerdict, "The profiles that were judged."),
    staleBaseline: list(
      closed({ id: text("The entry."), message: text("Why it is stale.") }),
      "Baseline entries that pass or match nothing. Any fails the run.",
    ),
    lostFeatures: optional(
      names("The modes, keys and folders that the baseline has and the host has lost. Any fails the run."),
    ),
    exitCode: count("The command's exit code."),
  },
  { title: "Summary", description: "Counts and verdicts." },
);

const Subject = closed(
  {
    kind: choice(["host", "pack", "adapter", "combinations"], "What was tested."),
    name: text("Its name."),
    version: optional(text("Its version.")),
    commit: optional(text("Its Git commit, where its folder is the top of a checkout.")),
    repository: optional(
      text("That checkout's `origin`, such as `github.com/owner/name`, if it is on a known Git host.", {
        pattern: "^[a-z][a-z.]*(/[\\w.~-]+){2,}$",
      }),
    ),
    hasChanges: optional(flag("Its files differ from that commit.")),
    describedAs: optional(text("The host description and version that drove it.")),
    with: optional(names("The packages beside it, with their versions.")),
  },
  { title: "Subject", description: "The build under test." },
);

const DrivingFact = closed(
  {
    topic: text("What it is about, such as `launch` or `folders`."),
    text: text("The fact."),
    origin: choice(
      ["discovered", "built-in", "given"],
      "Whether a launch of this build confirmed it, rolecall's own description says it, or the user's does.",
    ),
  },
  { title: "DrivingFact", description: "One thing that rolecall took to be true of the host." },
);

const RoleOnHost = closed(
  {
    status: choice(
      ["pass", "fail", "not-observable", "not-applicable"],
      "`pass` if its child got what the file meant; `not-applicable` if the pack does not offer it to this host.",
    ),
    tools: optional(names("What its child was offered, if one started.")),
    model: optional(text("The id of its child's model.")),
    faults: list(
      choice(["launch", "tools", "prompt", "skills", "model", "thinking"], "A part of a launch.", {
        title: "LaunchPart",
      }),
      "What was not as meant. The results say how.",
    ),
  },
  { title: "RoleOnHost", description: "One role of a pack, launched on one host." },
);

const PackRoles = closed(
  {
    ways: list(Way, "How the pack delivers its roles."),
    hosts: names("The hosts on which they were launched, with their versions."),
    roles: list(
      closed({ name: text("The role."), onHosts: list(RoleOnHost, "In the order of `hosts`.") }),
      "By name. Empty where no case launched them.",
    ),
  },
  { title: "PackRoles", description: "A pack's roles, on each host." },
);

export default closed(
  {
    version: formatVersion(1, 2, 3),
    subject: Subject,
    versions: closed(
      {
        rolecall: text("rolecall."),
        build: optional(text("A hash of rolecall's sources, which tells apart the builds of one version.")),
        node: text("Node."),
        pi: optional(text("Pi, if it ran.")),
        revision: optional(text("The spec revision, if one was chosen.")),
      },
      { description: "What it ran on." },
    ),
    driving: optional(list(DrivingFact, "How a host was driven.")),
    features: optional(
      list(
        HostFeature,
        "The modes and keys that the run looked for. If there is any entry, every folder that was found has one.",
      ),
    ),
    phases: optional(
      list(
        closed({
          name: text("The phase."),
          seconds: Type.Number({ minimum: 0, description: "How long it took." }),
        }),
        "Where the time of the run went.",
      ),
    ),
    pack: optional(PackRoles),
    notes: names("What a reader must know, such as a stand-in program."),
    results: list(CaseResult, "In the suite's order."),
    summary: Summary,
  },
  {
    title: "TestReport",
    description: "What `rolecall test --format json` prints.",
    examples: [
      {
        version: 1,
        subject: { kind: "host", name: "my-host", version: "1.0.0" },
        versions: { rolecall: "0.1.0", node: "22.22.3", pi: "1.10.0" },
        notes: [],
        results: [
          {
            id: "catalog/host-loads/starts",
            requirement: "catalog/host-loads",
            level: "MUST",
            status: "pass",
            message: "",
          },
        ],
        summary: {
          total: 1,
          ...Object.fromEntries(statuses.map((status) => [status, status === "pass" ? 1 : 0])),
          profiles: [{ profile: "catalog", verdict: "partial", failedShoulds: 0, onlyReference: false }],
          staleBaseline: [],
          exitCode: 0,
        },
      },
    ],
  },
);
