import { createTwoFilesPatch, FILE_HEADERS_ONLY } from "diff";
import type { FileChange } from "../../../spec/generated/check-report.ts";
import { type Finding, wholeFile } from "../../base/diagnostics/finding.ts";
import type { Source } from "../../base/diagnostics/source.ts";
import { messageOf } from "../../base/errors.ts";
import { replaceFile } from "../../base/files/write-file.ts";

// A diff's cost grows with the square of the changed lines, and new line ends change them all.
const mostChangedLines = 2000;

export function unifiedDiff(file: string, before: string, after: string): string {
  const options = { maxEditLength: mostChangedLines, headerOptions: FILE_HEADERS_ONLY };
  return (
    createTwoFilesPatch(file, file, before, after, undefined, undefined, options) ??
    `Files ${file} and ${file} differ\n`
  );
}

export function saveRepair(
  path: string,
  file: string,
  source: Source,
  repaired: string,
  shouldWrite: boolean,
): { change: FileChange; failure?: Finding } {
  const diff = unifiedDiff(file, source.decoded ?? source.text ?? "", repaired);
  try {
    if (shouldWrite) replaceFile(path, repaired, source.text ?? "");
    return { change: { file, diff, written: shouldWrite } };
  } catch (error) {
    const cause = `The repair was not saved, and the file is as it was: ${messageOf(error)}.`;
    return {
      change: { file, diff, written: false },
      failure: { code: "fix-not-written", ...wholeFile, cause },
    };
  }
}
