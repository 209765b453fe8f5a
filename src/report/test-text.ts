import type { Colors } from "picocolors/types.js";
import { stringify } from "yaml";
import type {
  CaseEvidence,
  CaseResult,
  ProfileVerdict,
  Status,
  TestReport,
} from "../../spec/generated/test-report.ts";
import { groupBy } from "../base/group-by.ts";
import { printable, printableLines } from "../base/printable.ts";
import { plural } from "./diagnostics-text.ts";
import { packRoleLines } from "./pack-roles.ts";
import {
  applies,
  circumstances,
  requirementText,
  sectionLines,
  statusCounts,
  subjectTitle,
} from "./test-facts.ts";
import { testVerdict, verdictLines } from "./verdict.ts";

export interface TextOptions {
  colors: Colors;
  /** List every case, and the reason of each baseline entry. */
  verbose: boolean;
  width: number;
}

const maxShownLines = 24;

const origins = { discovered: "discovered", "built-in": "known to rolecall", given: "from your description" };

export function testReportText(report: TestReport, options: TextOptions): string {
  const failures = report.results.filter(
    (result) =>
      result.status === "fail" || (result.status === "error" && result.evidence && !result.baselineReason),
  );
  const sections = [
    heading(report, options),
    drivingLines(report, options),
    packRoleLines(report),
    ...[...groupBy(failures, causeOf).values()].map((alike) => failureLines(alike, options)),
    options.verbose ? caseLines(report, options) : requirementLines(report, options),
    gapLines(report),
    report.summary.staleBaseline.map(
      ({ id, message }) =>
        `${options.colors.red("Out of date in the baseline:")} ${printable(id)}. ${printable(message)}`,
    ),
    report.notes.map((note) => `Note: ${printable(note)}`),
    summaryLines(report, options),
  ];
  return sections
    .filter((lines) => lines.length > 0)
    .map((lines) => lines.join("\n"))
    .join("\n\n");
}

function heading(report: TestReport, { colors }: TextOptions): string[] {
  const title = printable(`${report.subject.kind} ${subjectTitle(report)}`);
  return [`${colors.bold(title)} (${printable(circumstances(report).join(", "))})`];
}

function drivingLines({ driving = [] }: TestReport, { colors }: TextOptions): string[] {
  const width = Math.max(...driving.map(({ topic }) => topic.length));
  const lines = driving.map(
    ({ topic, text, origin }) =>
      `  ${printable(topic).padEnd(width)}  ${printable(text)} ${colors.dim(`(${origins[origin]})`)}`,
  );
  return lines.length > 0 ? ["How rolecall drove this host:", ...lines] : [];
}

function paint(status: Status, text: string, { colors }: TextOptions): string {
  const color = { pass: colors.green, fail: colors.red, error: colors.red, "not-applicable": colors.dim }[
    status as string
  ];
  return (color ?? colors.yellow)(text);
}

const indented = (lines: string[]): string[] => lines.map((line) => `  ${line}`.trimEnd());

/** Failures of one level that read alike but for what they quote have one cause. */
const causeOf = ({ id, level, message, cause }: CaseResult): string =>
  /^(catalog|delegation)\//.test(id) || cause !== "mismatch"
    ? `${level} ${message.replace(/"(?:[^"\\]|\\.)*"|\d+/g, "")}`
    : id;

function failureLines([result, ...alike]: CaseResult[], options: TextOptions): string[] {
  if (!result) return [];
  return [
    `${paint(result.status, result.status.toUpperCase(), options)} ${options.colors.bold(printable(result.id))}`,
    ...indented([
      ...printableLines(result.message),
      options.colors.dim(`${result.level}: ${requirementText(result.requirement)}`),
      ...sectionLines(result.requirement),
      // What a rule for packs saw is all in its message.
      ...(result.evidence && !("pack" in Object(result.evidence.expected))
        ? evidenceLines(result.evidence, options)
        : []),
      ...alike.map(({ id }) => `fails in the same way: ${printable(id)}`),
      ...(result.rerun ? [`rerun: ${printable(result.rerun)}`] : []),
    ]),
  ];
}

function shortened(lines: string[]): string[] {
  return lines.length > maxShownLines
    ? [...lines.slice(0, maxShownLines), `… ${lines.length - maxShownLines} more lines in --format json`]
    : lines;
}

function evidenceLines(
  { input, expected, observed }: CaseEvidence,
  { colors, width }: TextOptions,
): string[] {
  const files = Object.entries(input).flatMap(([path, content]) => [
    printable(path),
    ...printableLines(content.replace(/\n$/, "")).map((line) => `  | ${line}`),
  ]);
  const columnWidth = Math.floor((width - 8) / 2);
  const column = (title: string, value: unknown, lineWidth: number): string[] => [
    title,
    ...indented(shortened(printableLines(stringify(value, { lineWidth, minContentWidth: 12 }).trimEnd()))),
  ];
  const left = column("expected:", expected, columnWidth);
  const leftWidth = Math.max(...left.map((line) => line.length));
  const right = column("observed:", observed, Math.max(columnWidth, width - leftWidth - 8));
  const rows = Array.from(
    { length: Math.max(left.length, right.length) },
    (_, row) => `${(left[row] ?? "").padEnd(leftWidth)} ${colors.dim("│")} ${right[row] ?? ""}`,
  );
  return [...(files.length > 0 ? ["input:", ...indented(shortened(files))] : []), ...rows];
}

function counts(results: CaseResult[], options: TextOptions): string {
  return statusCounts(results)
    .map(({ status, text }) => paint(status, text, options))
    .join(", ");
}

/** The requirements that have a case which did not pass. */
function requirementLines({ results }: TestReport, options: TextOptions): string[] {
  const all = [...groupBy(results.filter(applies), ({ requirement }) => requirement)];
  const unmet = all.filter(([, own]) => own.some(({ status }) => status !== "pass"));
  const idWidth = Math.max(...unmet.map(([id]) => id.length));
  const met = all.length - unmet.length;
  return [
    ...unmet.map(
      ([id, own]) => `${own[0].level.padEnd(6)} ${printable(id).padEnd(idWidth)}  ${counts(own, options)}`,
    ),
    ...(met > 0
      ? [
          `${plural(met, unmet.length > 0 ? "other requirement" : "requirement")} passed every case that ran. --verbose lists the cases.`,
        ]
      : []),
  ];
}

function caseLines({ results }: TestReport, options: TextOptions): string[] {
  return results.map(({ id, status, message, baselineReason, basis }) => {
    const why = baselineReason ?? message;
    return `${paint(status, status.padEnd(16), options)} ${id}${basis ? ` (${basis})` : ""}${why ? options.colors.dim(`  ${printable(why)}`) : ""}`;
  });
}

/** Cases that proved nothing, grouped by their reason. */
function gapLines({ results }: TestReport): string[] {
  const gaps = results.filter(
    ({ status, evidence, baselineReason }) =>
      (status === "error" || status === "not-observable") && !evidence && !baselineReason,
  );
  const reasons = [...new Set(gaps.map(({ message }) => message))];
  return reasons.map((reason) => {
    const [first, ...others] = gaps.filter(({ message }) => message === reason);
    return `${first?.status === "error" ? "Could not run" : "Could not be seen"}: ${first?.id}${others.length > 0 ? ` and ${others.length} more` : ""}. ${printableLines(reason).join(" ")}`;
  });
}

function summaryLines(report: TestReport, options: TextOptions): string[] {
  const results = report.results.filter(applies);
  return [
    ...report.summary.profiles.map((verdict) => profileLine(verdict, results, options)),
    ...(results.length > 0 ? [`${plural(results.length, "case")}: ${counts(results, options)}`] : []),
    ...verdictLines(testVerdict(report), options.colors),
  ];
}

function profileLine(
  { profile, verdict, failedShoulds, onlyReference }: ProfileVerdict,
  results: CaseResult[],
  options: TextOptions,
): string {
  const musts = results.filter(
    ({ requirement, level }) => requirement.startsWith(`${profile}/`) && level === "MUST",
  );
  const [fresh = 0, known = 0] = ["fail", "expected-failure"].map(
    (wanted) => musts.filter(({ status }) => status === wanted).length,
  );
  // "Failing" would contradict a run that passes because every failure is known.
  const words = {
    conformant: paint("pass", "conformant", options),
    failing: paint(fresh > 0 ? "fail" : "expected-failure", "not conformant", options),
    partial: paint("not-observable", "partial", options),
  };
  const remarks = [
    verdict === "partial" && "some MUST cases were not run",
    fresh > 0 && `${plural(fresh, "MUST case")} failed`,
    known > 0 && `${plural(known, "MUST case")} known to fail`,
    failedShoulds > 0 && `${plural(failedShoulds, "SHOULD case")} not met`,
    onlyReference && "this profile has been run on no implementation but rolecall's own",
  ].filter(Boolean);
  return `${profile}: ${words[verdict]}${remarks.length > 0 ? ` (${remarks.join("; ")})` : ""}`;
}
