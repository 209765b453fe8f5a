import type { Colors } from "picocolors/types.js";
import type { CaseResult, ProfileVerdict, Status, TestReport } from "../../spec/generated/test-report.ts";
import { printable, printableLines } from "../base/printable.ts";
import { plural } from "./diagnostics-text.ts";
import { packRoleLines } from "./pack-roles.ts";
import {
  applies,
  circumstances,
  inputBlocks,
  observationBlocks,
  requirementText,
  sectionLines,
  statusCounts,
  subjectTitle,
} from "./test-facts.ts";
import { briefly, closingFacts, failuresOf, gapsOf, losses } from "./test-findings.ts";
import { testVerdict, verdictLines } from "./verdict.ts";

export interface TextOptions {
  colors: Colors;
  /** Give every failure with all its evidence, list every case, and time each phase. */
  verbose: boolean;
}

const maxShownLines = 24;

const origins = { discovered: "discovered", "built-in": "known to rolecall", given: "from your description" };

export function testReportText(report: TestReport, options: TextOptions): string {
  const { colors, verbose } = options;
  const { inFull, inBrief } = failuresOf(report, verbose);
  const sections = [
    heading(report, options),
    drivingLines(report, options),
    packRoleLines(report),
    ...inFull.map((alike) => failureLines(alike, options)),
    inBrief.map(
      (result) =>
        `${colors.yellow(result.level)} ${colors.bold(printable(result.id))}: ${printable(briefly(result))}`,
    ),
    verbose ? caseLines(report, options) : [],
    verbose ? phaseLines(report) : [],
    [
      ...losses(report).map((loss) => `${colors.red("Lost since the baseline:")} ${oneLine(loss)}`),
      ...report.summary.staleBaseline.map(
        ({ id, message }) =>
          `${colors.red("Out of date in the baseline:")} ${printable(id)}. ${printable(message)}`,
      ),
    ],
    report.notes.map((note) => `Note: ${printable(note)}`),
    gapsOf(report).flatMap(([title, lines]) => [`${title}:`, ...indented(lines.map(oneLine))]),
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

const oneLine = (text: string): string => printableLines(text).join(" ");

function failureLines([result, ...alike]: [CaseResult, ...CaseResult[]], options: TextOptions): string[] {
  const { colors, verbose } = options;
  const files = inputBlocks(result).flatMap(([path, content]) => [
    printable(path),
    ...printableLines(content).map((line) => `  | ${line}`),
  ]);
  return [
    `${paint(result.status, result.status.toUpperCase(), options)} ${colors.bold(printable(result.id))}`,
    ...indented([
      ...printableLines(result.message.trim()),
      colors.dim(`${result.level}: ${printable(requirementText(result.requirement, result))}`),
      ...sectionLines(result.requirement),
      ...(files.length > 0 ? ["input:", ...indented(verbose ? files : shortened(files))] : []),
      ...(verbose ? observationBlocks(result) : []).flatMap(([title, text]) => [
        `${title}:`,
        ...indented(printableLines(text)),
      ]),
      ...closingFacts(result, verbose).map(([label, text]) => `${label}: ${printable(text)}`),
      ...alike.map(({ id }) => `fails in the same way: ${printable(id)}`),
    ]),
  ];
}

function shortened(lines: string[]): string[] {
  return lines.length > maxShownLines
    ? [...lines.slice(0, maxShownLines), `… ${lines.length - maxShownLines} more lines with --verbose`]
    : lines;
}

function counts(results: CaseResult[], options: TextOptions): string {
  return statusCounts(results)
    .map(({ status, text }) => paint(status, text, options))
    .join(", ");
}

function caseLines({ results }: TestReport, options: TextOptions): string[] {
  return results.map(({ id, status, message, baselineReason, basis }) => {
    const why = baselineReason ?? message;
    return `${paint(status, status.padEnd(16), options)} ${printable(id)}${basis ? ` (${basis})` : ""}${why ? options.colors.dim(`  ${printable(why)}`) : ""}`;
  });
}

function phaseLines({ phases = [] }: TestReport): string[] {
  const lines = phases.map(({ name, seconds }) => `${seconds.toFixed(1).padStart(8)} s  ${printable(name)}`);
  return lines.length > 0 ? ["Time taken:", ...lines] : [];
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
