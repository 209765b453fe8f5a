import type { CaseResult, TestReport } from "../../spec/generated/test-report.ts";
import { exitCode } from "../base/exit-code.ts";
import { type Markup, markup } from "./markup.ts";
import {
  circumstances,
  evidenceBlocks,
  ofJudgedProfiles,
  requirementText,
  sectionLines,
  subjectTitle,
} from "./test-facts.ts";
import { closingFacts } from "./test-findings.ts";
import { testVerdict, verdictSentence } from "./verdict.ts";

type Kind = "failure" | "error" | "skipped" | "passed";

/** JUnit has three ways not to pass. Whatever the baseline accepts, or did not run, is skipped and never passed. */
function kindOf({ status, baselineReason }: CaseResult): Kind {
  if (status === "pass") return "passed";
  if (status === "fail") return "failure";
  return status === "error" && baselineReason === undefined ? "error" : "skipped";
}

export function testJunit(report: TestReport): string {
  const { summary } = report;
  const results = ofJudgedProfiles(report);
  const count = (kind: Kind): number => results.filter((result) => kindOf(result) === kind).length;
  const stale = summary.staleBaseline.map(
    ({ id, message }) =>
      markup`    <testcase classname="baseline" name="${id}"><failure type="stale" message="${message}"/></testcase>\n`,
  );
  // Without this, a run that skipped everything would look green to a reader of the file alone.
  const problem = summary.exitCode !== exitCode.ok && verdictSentence(testVerdict(report));
  const gate = markup`    <testcase classname="rolecall" name="gate"><failure type="gate" message="${problem}"/></testcase>\n`;
  const extra = problem ? [...stale, gate] : stale;
  const totals = markup`tests="${results.length + extra.length}" failures="${count("failure") + extra.length}" errors="${count("error")}"${timeOf(results)}`;
  return markup`<?xml version="1.0" encoding="UTF-8"?>
<testsuites name="rolecall" ${totals}>
  <testsuite name="${subjectTitle(report)}" ${totals} skipped="${count("skipped")}">
${results.map(testCase)}${extra}    <system-out>${[circumstances(report).join(", "), ...report.notes].join("\n")}</system-out>
  </testsuite>
</testsuites>`.text;
}

/** A saved report holds no times. Jenkins' schema allows three decimals. */
function timeOf(results: CaseResult[]): Markup | false {
  const total = results.reduce((sum, { seconds = 0 }) => sum + seconds, 0);
  return results.some(({ seconds }) => seconds !== undefined) && markup` time="${total.toFixed(3)}"`;
}

function testCase(result: CaseResult): Markup {
  const { id, requirement, level, status, message, baselineReason } = result;
  const details = [
    `${level}: ${requirementText(requirement, result)}`,
    ...sectionLines(requirement),
    ...[...evidenceBlocks(result), ...closingFacts(result, true)].map(
      ([title, text]) => `${title}:\n${text}`,
    ),
  ].join("\n\n");
  const bodies: Record<Kind, Markup | undefined> = {
    passed: undefined,
    failure: markup`<failure type="${level}" message="${message}">${details}</failure>`,
    error: markup`<error type="${level}" message="${message}">${details}</error>`,
    skipped: markup`<skipped message="${status}: ${baselineReason ?? message}"/>`,
  };
  return markup`    <testcase classname="${requirement}" name="${id}"${timeOf([result])}>${bodies[kindOf(result)]}</testcase>\n`;
}
