import { sections } from "../../spec/generated/sections.ts";
import type { CaseResult, TestReport } from "../../spec/generated/test-report.ts";
import { printable, printableLines } from "../base/printable.ts";
import { plural } from "./diagnostics-text.ts";
import { packRoleRows } from "./pack-roles.ts";
import {
  applies,
  circumstances,
  evidenceBlocks,
  requirementText,
  sectionLines,
  statusCounts,
  subjectTitle,
} from "./test-facts.ts";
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

export function testMarkdown(report: TestReport): string {
  const { results, summary, notes } = report;
  const [roleHeading = [], ...roleRows] = packRoleRows(report);
  const others = results.filter(({ status }) =>
    ["expected-failure", "not-observable", "error"].includes(status),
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
    ...results.filter(({ status }) => status === "fail").flatMap(failure),
    ...(others.length > 0 ? ["## Known failures and gaps"] : []),
    ...table(
      ["Case", "Level", "Status", "Why", "Section of the spec"],
      others.map(({ id, requirement, level, status, message, baselineReason }) => [
        id,
        level,
        status,
        baselineReason ?? message,
        sections[requirement]?.title ?? "",
      ]),
    ),
  ].join("\n\n");
}

function failure(result: CaseResult): string[] {
  return [
    `## Failed: ${plain(result.id)}`,
    `**${result.level}** ${plain(requirementText(result.requirement))}`,
    ...sectionLines(result.requirement),
    plain(result.message.trim()),
    ...evidenceBlocks(result).flatMap(([title, text]) => [plain(title.trim()), fenced(text)]),
  ];
}
