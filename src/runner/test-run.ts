import { readFileSync } from "node:fs";
import type { Requirement } from "../../spec/generated/requirement.ts";
import {
  type CaseResult,
  type Profile,
  type Subject,
  type TestReport,
  testReportTables,
} from "../../spec/generated/test-report.ts";
import { randomInputs } from "../../spec/random-defaults.ts";
import { UsageError } from "../errors.ts";
import { packagePath } from "../package-root.ts";
import { defaultTargetOptions, type Target, type TargetOptions } from "../targets/target.ts";
import { adapterDoubts } from "./adapter-doubts.ts";
import {
  applyBaseline,
  emptyBaseline,
  readBaseline,
  staleEntries,
  updatedBaseline,
  writeBaseline,
} from "./baseline.ts";
import { forTargets, planCases, type SuiteOptions } from "./plan-cases.ts";
import { type Lanes, runInLanes } from "./run-in-lanes.ts";
import { runSuite, type SuiteRun } from "./run-suite.ts";
import { selectCases } from "./select-cases.ts";
import type { SuiteCase } from "./suite.ts";
import { summarise } from "./summary.ts";

export interface TestOptions extends Partial<TargetOptions>, SuiteOptions {
  /** Replaces the profiles that the target claims. */
  profiles?: Profile[];
  /** Also compare a host with the reference on this many random inputs of each topic. */
  generate?: number;
  seed?: number;
  /** How many copies of an adapter may run at once, in `testAdapter`. */
  jobs?: number;
  /** The folder in which a difference is saved as a case file. */
  saveTo?: string;
  /** The baseline file. */
  baseline?: string;
  updateBaseline?: boolean;
  strict?: boolean;
  /** A `pi` executable. */
  pi?: string;
  onCase?: SuiteRun["onCase"];
}

/** What is under test, ready to run. */
export interface OpenSubject {
  subject: Subject;
  targets: Target[];
  /** Lets copies of a lone target share the cases. */
  lanes?: Lanes;
  pi?: string;
  notes?: string[];
}

/** Checks the options, opens the subject, runs its cases and closes it. */
export async function testSubject(
  kind: Requirement["subject"],
  options: TestOptions,
  open: (targetOptions: TargetOptions) => Promise<OpenSubject>,
): Promise<TestReport> {
  const {
    timeoutMs = defaultTargetOptions.timeoutMs,
    keepScratch = false,
    filters = [],
    strict = false,
    generate: count = 0,
    seed = randomInputs.seed,
    saveTo = randomInputs.saveTo,
    revision,
    onCase,
  } = options;
  if (options.updateBaseline && !options.baseline)
    throw new UsageError("--update-baseline needs --baseline FILE.");
  let baseline = options.baseline
    ? readBaseline(options.baseline, options.updateBaseline === true)
    : emptyBaseline;
  if (count === 0 && (options.seed !== undefined || options.saveTo !== undefined))
    throw new UsageError("--seed and --save-to need --generate N.");
  if (count > 0 && kind !== "host") throw new UsageError("--generate is for hosts and adapters.");
  const plan = planCases(kind, options);
  const random = count > 0 ? await import("./random/run-topics.ts") : undefined;
  const chosen = new Set(
    selectCases([...plan.offered, ...(random?.topics ?? [])], filters).map(({ id }) => id),
  );

  const { subject, targets, lanes, pi, notes = [] } = await open({ timeoutMs, keepScratch });
  const profiles = [
    ...new Set(options.profiles?.length ? options.profiles : targets.flatMap((target) => target.profiles)),
  ];
  const suite = forTargets(plan.suite, targets, options);
  const selected = suite.filter(({ id }) => chosen.has(id));
  const topics = random?.topics.filter(({ id }) => chosen.has(id)) ?? [];
  const raw: CaseResult[] = [];
  try {
    const boundaries = new Set(suite.filter(({ origin }) => origin).map(({ id }) => id));
    const run = { suite, selected, profiles, onCase };
    const [first] = targets;
    for (const result of await (lanes && first ? runInLanes(first, lanes, run) : runSuite(targets, run)))
      raw.push(boundaries.has(result.id) ? { ...result, origin: "boundary" } : result);
    const compared = await random?.runTopics(targets, {
      suite,
      topics,
      profiles,
      count,
      seed,
      saveTo,
      onCase,
    });
    for (const result of compared ?? []) raw.push({ ...result, origin: "random" });
  } finally {
    await Promise.all(targets.map((target) => target.close()));
  }
  if (selected.length + topics.length === 0)
    notes.push("The filter matches only boundary cases, which need --boundaries on a live target.");
  notes.push(...originNotes(raw, count, seed));
  notes.push(...targets.flatMap((target) => [...target.notes]));
  if (keepScratch)
    notes.push(...targets.map(({ scratch }) => `The scratch folder is kept at ${scratch.root}`));

  const isNarrowed = ({ requirement }: SuiteCase): boolean =>
    Boolean(options.profiles?.length) && !profiles.includes(requirement.profile);
  const judged = new Set(selected.filter((each) => !isNarrowed(each)).map(({ id }) => id));
  const skipped = new Set([
    ...plan.known.map(({ id }) => id).filter((id) => !judged.has(id)),
    // A topic or a saved difference is no case of the suite, and is judged only when it runs.
    ...Object.keys(baseline.cases).filter(
      (id) => id.includes("/random-") && !raw.some((each) => each.id === id),
    ),
  ]);
  if (options.baseline && options.updateBaseline) {
    const blocker = raw.find(
      ({ id, cause }) => cause !== "mismatch" && raw.some(({ blockedBy }) => blockedBy === id),
    );
    if (blocker) {
      notes.push(`The baseline was not updated, because ${blocker.id} kept other cases from running.`);
    } else {
      baseline = updatedBaseline(raw, baseline, skipped);
      writeBaseline(options.baseline, baseline);
      notes.push(
        `${options.baseline} now accepts ${Object.keys(baseline.cases).length} results. Give each new entry its reason.`,
      );
    }
  }

  const results = applyBaseline(raw, baseline);
  const doubts = adapterDoubts(targets, results);
  notes.push(...doubts);
  const { version }: { version: string } = JSON.parse(readFileSync(packagePath("package.json"), "utf8"));
  return {
    version: testReportTables.constants.version,
    subject,
    versions: {
      rolecall: version,
      node: process.versions.node,
      ...(pi && { pi }),
      ...(revision && { revision }),
    },
    notes,
    results,
    summary: summarise({
      results,
      suite,
      // A combination is nobody's build, so no profile gets a verdict.
      profiles: kind === "combination" ? [] : profiles,
      staleBaseline: staleEntries(raw, baseline, skipped),
      strict,
      isInDoubt: doubts.length > 0,
    }),
  };
}

/** Counts what was generated apart from what was authored. */
function originNotes(results: CaseResult[], count: number, seed: number): string[] {
  const ran = results.filter(({ status }) => status !== "not-applicable");
  const from = (origin: CaseResult["origin"]): number => ran.filter((each) => each.origin === origin).length;
  if (from(undefined) === ran.length) return [];
  const random = count > 0 ? `, random topics: ${from("random")} (${count} inputs each, seed ${seed})` : "";
  return [
    `Authored cases: ${from(undefined)}, boundary cases from the schemas: ${from("boundary")}${random}.`,
  ];
}
