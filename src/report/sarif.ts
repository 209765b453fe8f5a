import { isAbsolute } from "node:path";
import { pathToFileURL } from "node:url";
import type { Diagnostic } from "../../spec/generated/check-report.ts";
import { pathBelow } from "../files/paths.ts";
import { printableJson } from "../printable.ts";

const levels = { error: "error", warning: "warning", info: "note" } as const;

/** SARIF 2.1.0, with paths relative to the working folder where they lie below it. */
export function sarif({ diagnostics }: { diagnostics: Diagnostic[] }): string {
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
        tool: { driver: { name: "rolecall", rules: codes.map((id) => ({ id })) } },
        columnKind: "utf16CodeUnits",
        results,
      },
    ],
  });
}

/** In a SARIF message, brackets make a link and braces a placeholder. A backslash must not undo a bracket's escape. */
function literal(text: string): string {
  return text.replace(/(\\*)([[\]])/g, "$1$1\\$2").replace(/[{}]/g, "$&$&");
}

function uriOf(file: string): string {
  const path = isAbsolute(file) ? pathBelow(process.cwd(), file) : file;
  return path
    ? path
        .replace(/\p{Cs}/gu, "\ufffd")
        .split("/")
        .map(encodeURIComponent)
        .join("/")
    : pathToFileURL(file).href;
}
