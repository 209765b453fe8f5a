import type { Requirement } from "../../spec/generated/requirement.ts";
import {
  type CaseResult,
  type Subject,
  type TestReport,
  testReportTables,
} from "../../spec/generated/test-report.ts";
import { randomInputs } from "../../spec/random-defaults.ts";
import { ownVersion } from "../package-root.ts";
import { defaultTargetOptions, type Target, type TargetOptions } from "../targets/target.ts";
import { forTargets, planCases } from "./cases/plan-cases.ts";
import { selectCases } from "./cases/select-cases.ts";
import type { SuiteCase } from "./cases/suite.ts";
import { adapterDoubts } from "./results/adapter-doubts.ts";
import { emptyBaseline, readBaseline } from "./results/baseline.ts";
import { holdToBaseline } from "./results/hold-to-baseline.ts";
import { summarise } from "./results/summary.ts";
import { type Lanes, runInLanes } from "./run-in-lanes.ts";
import { runSuite } from "./run-suite.ts";
import { checkTestOptions, type TestOptions } from "./test-options.ts";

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
  checkTestOptions(kind, options);
  const earlierBaseline = options.baseline
    ? readBaseline(options.baseline, options.updateBaseline === true)
    : emptyBaseline;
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
  const unjudged = plan.known.map(({ id }) => id).filter((id) => !judged.has(id));
  const { results, staleBaseline, baselineNotes } = holdToBaseline(raw, earlierBaseline, unjudged, options);
  const doubts = adapterDoubts(targets, results);
  notes.push(...baselineNotes, ...doubts);
  return {
    version: testReportTables.constants.version,
    subject,
    versions: {
      rolecall: ownVersion(),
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
      staleBaseline,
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
