import type { Requirement } from "../../../spec/generated/requirement.ts";
import { sections } from "../../../spec/generated/sections.ts";
import type { CaseResult, Subject, TestReport } from "../../../spec/generated/test-report.ts";
import { randomInputs } from "../../../spec/random-defaults.ts";
import { tellsOfFullDisk } from "../../base/errors.ts";
import { realPath } from "../../base/files/paths.ts";
import { build } from "../../base/installed/remembered.ts";
import { ownVersion } from "../../package-root.ts";
import { type Pi, untestedPiNotes } from "../../rig/find-pi.ts";
import { traceSaver } from "../../rig/save-traces.ts";
import { fullFolderError } from "../../rig/scratch.ts";
import { defaultTargetOptions, type Target, type TargetOptions } from "../../rig/target.ts";
import { forTargets, planCases, selectCases } from "./cases/plan-cases.ts";
import type { SuiteCase } from "./cases/suite.ts";
import { KeptFailures, type Recorded, saveWithResults } from "./kept-failures.ts";
import { holdToBaseline, readBaseline } from "./results/baseline.ts";
import { adapterDoubts, summarise } from "./results/summary.ts";
import { type Lanes, runSuite, type SuiteRun } from "./run-suite.ts";
import { checkTestOptions, type TestOptions } from "./test-options.ts";

/** What is under test, ready to run. */
export interface OpenSubject {
  subject: Subject;
  targets: Target[];
  /** Lets copies of a lone target share the cases. */
  lanes?: Lanes;
  pi?: Pi;
  notes?: string[];
  /** What is known only once the cases have run. */
  conclude?: () => Pick<TestReport, "driving" | "features" | "phases" | "pack" | "notes">;
}

/** Checks the options, opens the subject, runs its cases and closes it. `target` tells its failures from another's. */
export async function testSubject(
  kind: Requirement["subject"],
  options: TestOptions & { target?: string[] },
  open: (targetOptions: TargetOptions, chosen: string[]) => Promise<OpenSubject>,
): Promise<TestReport> {
  const {
    timeoutMs = defaultTargetOptions.timeoutMs,
    keepScratch = false,
    filters = [],
    strict = false,
    timed,
    onCase,
  } = options;
  const { generate: count = 0, seed = randomInputs.seed, saveTo = randomInputs.saveTo } = options;
  checkTestOptions(kind, options);
  const earlierBaseline = readBaseline(options);
  const plan = planCases(kind, options);
  const random = count > 0 ? await import("./random/run-topics.ts") : undefined;
  const offered = [...plan.offered, ...(random?.topics ?? [])];
  const filtered = selectCases(offered, filters, options.revision).map(({ id }) => id);
  const kept = options.remember
    ? new KeptFailures(JSON.stringify([kind, options.target, options.pi && realPath(options.pi)]))
    : undefined;
  const again = options.lastFailed ? kept?.among(filtered, offered) : undefined;
  const chosen = new Set(again?.ids ?? filtered);

  const {
    subject,
    targets,
    lanes,
    pi,
    notes = [],
    conclude,
  } = await open({ timeoutMs, keepScratch, onTrace: options.trace ? traceSaver(options.trace) : undefined }, [
    ...chosen,
  ]);
  const suite = forTargets(plan.suite, targets, { ...options, filters: again?.ids ?? filters });
  // An older revision lacks some profiles.
  const claimed = targets
    .flatMap((target) => target.profiles)
    .filter((profile) => suite.some(({ requirement }) => requirement.profile === profile));
  const profiles = [...new Set(options.profiles?.length ? options.profiles : claimed)];
  const selected = suite.filter(({ id }) => chosen.has(id));
  const topics = random?.topics.filter(({ id }) => chosen.has(id)) ?? [];
  const laterFeatures = topics.flatMap(({ live }) => live?.features ?? []);
  const raw: CaseResult[] = [];
  const recorded: Recorded = new Map();
  try {
    const run = {
      suite,
      selected,
      profiles,
      laterFeatures,
      timed,
      onCase,
      recorded,
      isRerun: options.lastFailed,
    };
    raw.push(...(await runCases(targets, lanes, run)));
    const topicRun = { suite, topics, profiles, count, seed, saveTo, onCase, recorded };
    for (const result of (await random?.runTopics(targets, topicRun)) ?? [])
      raw.push({ ...result, origin: "random" });
  } finally {
    await Promise.all(targets.map((target) => target.close()));
  }
  assertNoFullDisk(raw, suite);
  if (selected.length + topics.length === 0)
    notes.push(
      "The filter matches only cases that are generated from the schemas. In real Pi those run only with --boundaries.",
    );
  const { driving, features, phases, pack, notes: lastNotes = [] } = conclude?.() ?? {};
  notes.push(...(pi ? untestedPiNotes(pi) : []));
  notes.push(...lastNotes, ...originNotes(raw, count, seed), ...targetNotes(targets, keepScratch));

  const shown = {
    results: raw,
    features,
    targets: targets.map((target) => target.kind),
    unjudged: unjudgedIds(plan.known, selected, options),
    // An update would accept every result, so only a doubt that rests on none of them stands in its way.
    isInDoubt: adapterDoubts(targets, []).length > 0,
  };
  const { results, baselineNotes, ...outdated } = holdToBaseline(shown, earlierBaseline, options);
  const doubts = adapterDoubts(targets, results);
  if (options.trace) saveWithResults(results, recorded);
  const traced = kept?.update(results, recorded) ?? { results, notes: [] };
  notes.push(...baselineNotes, ...doubts, ...(again?.notes ?? []), ...traced.notes);
  return {
    version: 3,
    subject,
    versions: versionsOf(pi, options),
    ...(driving && { driving }),
    ...(features && { features }),
    ...(phases && { phases }),
    ...(pack && { pack }),
    notes,
    results: traced.results.map(withSection),
    summary: summarise({
      results,
      suite,
      // A combination is nobody's build, so no profile gets a verdict.
      profiles: kind === "combination" ? [] : profiles,
      ...outdated,
      strict,
      hasBaseline: options.baseline !== undefined,
      isInDoubt: doubts.length > 0,
    }),
  };
}

async function runCases(targets: Target[], lanes: Lanes | undefined, run: SuiteRun): Promise<CaseResult[]> {
  const boundaries = new Set(run.suite.filter(({ origin }) => origin).map(({ id }) => id));
  const results = await runSuite(targets, run, lanes);
  return results.map((result) => (boundaries.has(result.id) ? { ...result, origin: "boundary" } : result));
}

/** A program that met a full disk may have taken its files away again, so that there is room now. */
function assertNoFullDisk(results: CaseResult[], suite: SuiteCase[]): void {
  const isStaged = (id: string): boolean =>
    suite.some((each) => each.id === id && each.when.some((step) => step.watchDisk));
  const victim = results.find(({ id, message }) => tellsOfFullDisk(message) && !isStaged(id));
  if (victim) throw fullFolderError(`${victim.id}: ${victim.message}`);
}

function withSection(result: CaseResult): CaseResult {
  const section = sections[result.requirement]?.address;
  return section && ["fail", "expected-failure", "error"].includes(result.status)
    ? { ...result, section }
    : result;
}

/** The cases that a filter or a choice of profiles left out, of which a baseline learns nothing. */
function unjudgedIds(known: SuiteCase[], selected: SuiteCase[], { profiles }: TestOptions): string[] {
  const inProfiles = ({ requirement }: SuiteCase): boolean =>
    !profiles?.length || profiles.includes(requirement.profile);
  const judged = new Set(selected.filter(inProfiles).map(({ id }) => id));
  return known.map(({ id }) => id).filter((id) => !judged.has(id));
}

function versionsOf(pi: Pi | undefined, { revision }: TestOptions): TestReport["versions"] {
  return {
    rolecall: ownVersion(),
    build,
    node: pi?.node.version ?? process.versions.node,
    ...(pi && { pi: pi.version }),
    ...(revision && { revision }),
  };
}

function targetNotes(targets: Target[], keepScratch: boolean): string[] {
  return [
    ...targets.flatMap(({ notes }) => [...notes]),
    ...(keepScratch ? targets.map(({ scratch }) => `The scratch folder is kept at ${scratch.root}`) : []),
  ];
}

/** Counts what was generated apart from what was authored. */
function originNotes(results: CaseResult[], count: number, seed: number): string[] {
  const ran = results.filter(({ status }) => status !== "not-applicable");
  const from = (origin: CaseResult["origin"]): number => ran.filter((each) => each.origin === origin).length;
  if (from("boundary") + from("random") === 0) return [];
  const random =
    count > 0 ? ` ${from("random")} more each tried ${count} random inputs, with the seed ${seed}.` : "";
  return [
    `${from(undefined) + from("own")} of the cases are written out, and ${from("boundary")} are generated from the limits in the schemas.${random}`,
  ];
}
