import {
  accessSync,
  chmodSync,
  constants,
  readFileSync,
  realpathSync,
  renameSync,
  rmSync,
  statSync,
  writeFileSync,
} from "node:fs";
import { basename, dirname, join } from "node:path";
import { createTwoFilesPatch, FILE_HEADERS_ONLY } from "diff";
import type { FileChange } from "../../spec/generated/check-report.ts";
import { messageOf } from "../errors.ts";
import { type Finding, wholeFile } from "./finding.ts";
import type { Source } from "./read-source.ts";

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
    if (shouldWrite) replaceFile(path, source.text ?? "", repaired);
    return { change: { file, diff, written: shouldWrite } };
  } catch (error) {
    const cause = `The repair was not saved, and the file is as it was: ${messageOf(error)}.`;
    return {
      change: { file, diff, written: false },
      failure: { code: "fix-not-written", ...wholeFile, cause },
    };
  }
}

/** Replaces the file in one step. A link stays a link, and the permissions stay. */
export function replaceFile(path: string, expected: string, text: string): void {
  const target = realpathSync(path);
  const { mode } = statSync(target);
  // A rename would succeed on a read-only file, against its owner's wish.
  if ((mode & 0o222) === 0) throw new Error("it is read-only");
  accessSync(target, constants.W_OK);
  const temporary = join(dirname(target), `.${basename(target).slice(0, 40)}.${process.pid}.tmp`);
  try {
    writeFileSync(temporary, text, { mode, flush: true });
    chmodSync(temporary, mode);
    if (readFileSync(target, "utf8") !== expected) throw new Error("it changed while it was being checked");
    renameSync(temporary, target);
  } finally {
    rmSync(temporary, { force: true });
  }
}
