import { type Finding, wholeFile } from "../../../base/diagnostics/finding.ts";
import { isReported, type Reading } from "../dialects/read-role.ts";

const documentNames = /^(readme|changelog|licen[cs]e|contributing|agents|claude)$/i;

export function frontmatterMissing(reading: Reading, stem: string): Finding {
  const isHarmless = documentNames.test(stem) && !isReported(reading);
  return {
    code: "frontmatter-missing",
    ...wholeFile,
    severity: reading.refusals.length === 0 ? "warning" : isHarmless ? "info" : "error",
    cause: "The file has no frontmatter.",
    hint: "Start a role with its keys between two --- lines, and keep other Markdown out of role folders.",
  };
}
