import { type Finding, wholeFile } from "../../../base/diagnostics/finding.ts";

export function fileEmpty(text: string): Finding | undefined {
  return text.trim() === "" ? { code: "file-empty", ...wholeFile, cause: "The file is empty." } : undefined;
}
