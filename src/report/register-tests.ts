import type { CaseResult, TestReport } from "../../spec/generated/test-report.ts";
import { exitCode } from "../base/exit-code.ts";
import { printable, printableLines } from "../base/printable.ts";
import { evidenceBlocks, ofJudgedProfiles, sectionLines } from "./test-facts.ts";
import { closingFacts } from "./test-findings.ts";
import { testVerdict, verdictSentence } from "./verdict.ts";

/** The `test` of vitest or of node:test. */
export interface TestFunction {
  (name: string, body: () => void): unknown;
  skip(name: string, body: () => void): unknown;
}

export interface RegisterOptions {
  /** Fail the test of a SHOULD too. Without it, that test is skipped with the failure in its name. */
  strict?: boolean;
}

/** One test for each result, and a last one that fails unless the command would have exited with 0. */
export function registerTests(
  test: TestFunction,
  report: TestReport,
  { strict }: RegisterOptions = {},
): void {
  for (const result of ofJudgedProfiles(report)) {
    const { id, status, level, message, baselineReason } = result;
    const isFailure = status === "fail" ? strict || level === "MUST" : status === "error" && !baselineReason;
    if (status === "pass" || isFailure) test(id, () => assertPassed(result));
    else test.skip(`${id} (${level}, ${status}: ${printable(baselineReason ?? message)})`, () => {});
  }
  test(`${printable(report.subject.name)} passes the rolecall gate`, () => assertGate(report));
}

function assertPassed(result: CaseResult): void {
  const { status, message, requirement } = result;
  if (status === "pass") return;
  throw new Error(
    [
      ...printableLines(message),
      ...sectionLines(requirement),
      ...[...evidenceBlocks(result), ...closingFacts(result, true)].flatMap(([title, text]) =>
        printableLines(`${title}:\n${text}`),
      ),
    ].join("\n"),
  );
}

function assertGate(report: TestReport): void {
  const { summary } = report;
  if (summary.exitCode === exitCode.ok) return;
  const lines = [
    verdictSentence(testVerdict(report)),
    `${summary.pass} passed, ${summary.fail} failed, ${summary["not-observable"]} were not observable, ${summary.error} could not be run.`,
    ...summary.profiles.map(({ profile, verdict }) => `${profile}: ${verdict}`),
    ...summary.staleBaseline.map(({ id, message }) => `Stale baseline entry ${id}: ${message}`),
  ];
  throw new Error(lines.map(printable).join("\n"));
}
