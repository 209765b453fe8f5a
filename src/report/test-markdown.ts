import { sections } from "../../spec/generated/sections.ts";
import type { CaseResult, TestReport } from "../../spec/generated/test-report.ts";
import { printable, printableLines } from "../base/printable.ts";
import { plural } from "./diagnostics-text.ts";
import { packRoleRows } from "./pack-roles.ts";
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
import { testVerdict, verdictSentence } from "./verdict.ts";

// GitHub finds mentions, addresses and issue numbers after it has read the escapes, so those become code.
const special = /(?:[@#][\w./+-]+)+|[\\`*_{}[\]<>()#+!|~&$:@]|(?<=www)\./g;

/** One line in which nothing is markup, a link or a mention. */
function plain(text: string): string {
  return printable(text)
    .replace(special, (found) => (found.length > 1 ? `\`${found}\`` : `\\${found}`))
    .replace(/^(\d*)([-=.])/, "$1\\$2");
}

function fenced(text: string): string {
  const longestRun = (text.match(/`+/g) ?? []).reduce((longest, run) => Math.max(longest, run.length), 2);
  const fence = "`".repeat(longestRun + 1);
  return [fence, ...printableLines(text), fence].join("\n");
}

function table(header: string[], rows: string[][]): string[] {
  const lines = [header, header.map(() => "---"), ...rows.map((row) => row.map(plain))].map(
    (row) => `| ${row.join(" | ")} |`,
  );
  return rows.length > 0 ? [lines.join("\n")] : [];
}

const section = (title: string, blocks: string[]): string[] =>
  blocks.length > 0 ? [`## ${title}`, ...blocks] : [];

const list = (lines: string[]): string[] =>
  lines.length > 0 ? [lines.map((line) => `- ${plain(line)}`).join("\n")] : [];

export function testMarkdown(report: TestReport, { verbose }: { verbose: boolean }): string {
  const { results, summary, notes, phases = [] } = report;
  const [roleHeading = [], ...roleRows] = packRoleRows(report);
  const { inFull, inBrief } = failuresOf(report, verbose);
  const known = results.filter(
    ({ status, baselineReason }) => status === "expected-failure" || baselineReason,
  );
  return [
    `# ${plain(subjectTitle(report))}`,
    plain(`${circumstances(report).join(", ")}.`),
    `**${plain(verdictSentence(testVerdict(report)))}**`,
    ...table(roleHeading.map(plain), roleRows),
    ...table(
      ["Profile", "Verdict", "Failed SHOULD cases", "Run on other implementations"],
      summary.profiles.map(({ profile, verdict, failedShoulds, onlyReference }) => [
        profile,
        verdict,
        String(failedShoulds),
        onlyReference ? "no" : "yes",
      ]),
    ),
    `${plural(results.filter(applies).length, "case")}: ${statusCounts(results)
      .map(({ text }) => text)
      .join(", ")}.`,
    ...notes.map((note) => `Note: ${plain(note)}`),
    ...table(
      ["Stale baseline entry", "Why"],
      summary.staleBaseline.map(({ id, message }) => [id, message]),
    ),
    ...section("Lost since the baseline", list(losses(report))),
    ...inFull.flatMap((alike) => failure(alike, verbose)),
    ...section("Failed SHOULD cases", list(inBrief.map((result) => `${result.id}: ${briefly(result)}`))),
    ...section(
      "Accepted by the baseline",
      table(
        ["Case", "Level", "Status", "Why", "Section of the spec"],
        known.map(({ id, requirement, level, status, message, baselineReason }) => [
          id,
          level,
          status,
          baselineReason ?? message,
          sections[requirement]?.title ?? "",
        ]),
      ),
    ),
    ...section(
      "Time taken",
      list(verbose ? phases.map(({ name, seconds }) => `${name}: ${seconds.toFixed(1)} s`) : []),
    ),
    ...gapsOf(report).flatMap(([title, lines]) => section(title, list(lines))),
  ].join("\n\n");
}

function failure([result, ...alike]: [CaseResult, ...CaseResult[]], verbose: boolean): string[] {
  const blocks = [...inputBlocks(result), ...(verbose ? observationBlocks(result) : [])];
  const facts = [
    ...closingFacts(result, verbose).map(([label, text]) => `${label}: ${printable(text)}`),
    ...alike.map(({ id }) => `fails in the same way: ${printable(id)}`),
  ];
  return [
    `## ${result.status === "fail" ? "Failed" : "Could not run"}: ${plain(result.id)}`,
    plain(result.message.trim()),
    `**${result.level}** ${plain(requirementText(result.requirement, result))}`,
    ...sectionLines(result.requirement),
    ...blocks.flatMap(([title, text]) => [plain(title.trim()), fenced(text)]),
    ...(facts.length > 0 ? [fenced(facts.join("\n"))] : []),
  ];
}
