import { pathToFileURL } from "node:url";
import { compatCodes } from "../../spec/combinations/compat-codes.ts";
import { explanations, isCode } from "../../spec/diagnostics/index.ts";
import type { CheckReport } from "../../spec/generated/check-report.ts";
import { pathInRepository } from "../base/files/paths.ts";
import { printableJson } from "../base/printable.ts";
import { ownVersion } from "../package-root.ts";
import { explanationBlocks } from "./explanation-markdown.ts";

const levels = { error: "error", warning: "warning", info: "note" } as const;

// GitHub rejects a whole file that has more.
const mostResults = 25_000;

/** SARIF 2.1.0, with paths relative to the repository where they lie in it. */
export function sarif({
  diagnostics: all,
  unknownHost,
}: Pick<CheckReport, "diagnostics" | "unknownHost">): string {
  const bySeverity = Object.keys(levels).flatMap((level) => all.filter(({ severity }) => severity === level));
  const diagnostics = all.length > mostResults ? bySeverity.slice(0, mostResults) : all;
  const cut = `These are the ${mostResults} most severe of ${all.length} results. --format json gives them all.`;
  const notices = [unknownHost ?? [], diagnostics === all ? [] : cut].flat();
  const codes = [...new Set(diagnostics.map(({ code }) => code))];
  const results = diagnostics.map(
    ({ severity, code, message, hint, file, line, column, endLine, endColumn }) => ({
      ruleId: code,
      ruleIndex: codes.indexOf(code),
      level: levels[severity],
      message: { text: literal([message, hint].filter(Boolean).join("\n")) },
      locations: [
        {
          physicalLocation: {
            artifactLocation: { uri: uriOf(file) },
            region: { startLine: line, startColumn: column, endLine, endColumn },
          },
        },
      ],
    }),
  );
  return printableJson({
    $schema: "https://json.schemastore.org/sarif-2.1.0.json",
    version: "2.1.0",
    runs: [
      {
        tool: { driver: { name: "rolecall", version: ownVersion(), rules: codes.map(rule) } },
        ...(notices.length > 0 && {
          invocations: [
            {
              executionSuccessful: true,
              toolExecutionNotifications: notices.map((text) => ({
                level: "warning",
                message: { text: literal(text) },
              })),
            },
          ],
        }),
        columnKind: "utf16CodeUnits",
        results,
      },
    ],
  });
}

/** What a reader is shown at the top of an alert. */
function rule(id: string): object {
  const explanation = isCode(id) ? explanations[id] : undefined;
  const summary =
    explanation?.summary ??
    compatCodes[id as keyof typeof compatCodes] ??
    "The packages form a combination that is known not to work.";
  const text = literal(explanation ? `${summary} ${explanation.reason}` : summary);
  return {
    id,
    shortDescription: { text: literal(summary) },
    fullDescription: { text },
    help: { text, markdown: explanation && explanationBlocks(id, explanation).slice(1).join("\n\n") },
    defaultConfiguration: explanation && { level: levels[explanation.severity] },
  };
}

/** In a SARIF message, brackets make a link and braces a placeholder. A backslash must not undo a bracket's escape. */
function literal(text: string): string {
  return text.replace(/(\\*)([[\]])/g, "$1$1\\$2").replace(/[{}]/g, "$&$&");
}

function uriOf(file: string): string {
  const path = pathInRepository(file);
  return path
    ? path
        .replace(/\p{Cs}/gu, "\ufffd")
        .split("/")
        .map(encodeURIComponent)
        .join("/")
    : pathToFileURL(file).href;
}
