import { explanations } from "../../../spec/diagnostics/index.ts";
import { explanationBlocks } from "../../report/explanation-markdown.ts";
import { type GeneratedFiles, markdownPage, markdownTable } from "./generated-file.ts";

export function generateDiagnostics(): GeneratedFiles {
  const entries = Object.entries(explanations);
  const rows = entries.map(([code, { severity, fixable, summary }]) => [
    `[${code}](#${code})`,
    severity,
    fixable ? "yes" : "",
    summary,
  ]);
  return {
    "docs/reference/diagnostics.md": markdownPage("spec/diagnostics", [
      "# Diagnostics",
      "`rolecall explain CODE` prints one of these sections. A fault that makes a host refuse or drop a role is an error, whatever its usual severity.",
      markdownTable(["Code", "Usual severity", "`--fix`", "Meaning"], rows),
      ...entries.flatMap(([code, explanation]) => explanationBlocks(code, explanation)),
    ]),
  };
}
