import { readFileSync } from "node:fs";
import type { Requirement } from "../../spec/generated/requirement.ts";
import {
  type Profile,
  type Subject,
  type TestReport,
  testReportTables,
} from "../../spec/generated/test-report.ts";
import { UsageError } from "../errors.ts";
import { packagePath } from "../package-root.ts";
import { defaultTargetOptions, type Target, type TargetOptions } from "../targets/target.ts";
import {
  applyBaseline,
  emptyBaseline,
  readBaseline,
  staleEntries,
  updatedBaseline,
  writeBaseline,
} from "./baseline.ts";
import { runSuite, type SuiteRun } from "./run-suite.ts";
import { selectCases } from "./select-cases.ts";
import { loadSuite } from "./suite.ts";
import { summarise } from "./summary.ts";

export interface TestOptions extends Partial<TargetOptions> {
  /** Replaces the profiles that the target claims. */
  profiles?: Profile[];
  filters?: string[];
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
  } = options;
  if (options.updateBaseline && !options.baseline)
    throw new UsageError("--update-baseline needs --baseline FILE.");
  let baseline = options.baseline
    ? readBaseline(options.baseline, options.updateBaseline === true)
    : emptyBaseline;
  const suite = loadSuite(kind);
  const selected = selectCases(suite, filters);

  const { subject, targets, pi, notes = [] } = await open({ timeoutMs, keepScratch });
  const profiles = [
    ...new Set(options.profiles?.length ? options.profiles : targets.flatMap((target) => target.profiles)),
  ];
  const raw = await runSuite(targets, { suite, selected, profiles, onCase: options.onCase }).finally(() =>
    Promise.all(targets.map((target) => target.close())),
  );
  notes.push(...targets.flatMap((target) => [...target.notes]));
  if (keepScratch)
    notes.push(...targets.map(({ scratch }) => `The scratch folder is kept at ${scratch.root}`));

  const isNarrowed = ({ requirement }: (typeof suite)[number]): boolean =>
    Boolean(options.profiles?.length) && !profiles.includes(requirement.profile);
  const skipped = new Set(
    suite.filter((each) => !selected.includes(each) || isNarrowed(each)).map(({ id }) => id),
  );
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
  const { version }: { version: string } = JSON.parse(readFileSync(packagePath("package.json"), "utf8"));
  return {
    version: testReportTables.constants.version,
    subject,
    versions: { rolecall: version, node: process.versions.node, ...(pi && { pi }) },
    notes,
    results,
    summary: summarise({
      results,
      suite,
      // A combination is nobody's build, so no profile gets a verdict.
      profiles: kind === "combination" ? [] : profiles,
      staleBaseline: staleEntries(raw, baseline, skipped),
      strict,
    }),
  };
}
