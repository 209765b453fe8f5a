import { accessSync, constants, lstatSync, readFileSync, readlinkSync, statSync } from "node:fs";
import { roleLimits } from "../../../spec/check-constants.ts";
import { codeOf, messageOf } from "../errors.ts";
import { isPresent } from "../files/paths.ts";
import { readAsHosts } from "./file-encoding.ts";
import { type Finding, wholeFile } from "./finding.ts";

/** A file as hosts get it. */
export interface Source {
  /** Its bytes read as UTF-8, whatever they are. Absent where it cannot be read. */
  text?: string;
  /** Why its text is not worth checking. */
  fault?: Finding;
  /** What a UTF-16 file says. */
  decoded?: string;
}

/** Where a check gets its files: the disk, or the disk below an editor's or a migration's unsaved texts. */
export interface Files {
  read(path: string): Source;
  has(path: string): boolean;
}

export const disk: Files = { read: readSource, has: isPresent };

/** `texts` are by absolute path. */
export function withUnsaved(texts: ReadonlyMap<string, string>): Files {
  return {
    read(path) {
      const text = texts.get(path);
      return text === undefined ? readSource(path) : sourceOfText(text);
    },
    has: (path) => texts.has(path) || isPresent(path),
  };
}

export function readSource(path: string): Source {
  try {
    const stats = statSync(path);
    // A folder that cannot be listed should say that, and not that it is a folder.
    if (stats.isDirectory()) accessSync(path, constants.R_OK);
    // Opening a pipe would wait for ever.
    if (!stats.isFile())
      return unreadable(
        `This is ${stats.isDirectory() ? "a folder" : "a pipe, socket or device"}, not a file.`,
      );
    return stats.size <= roleLimits.fileBytes ? readAsHosts(readFileSync(path)) : tooLarge();
  } catch (error) {
    return unreadable(whyUnreadable(path, error));
  }
}

/** Text that is not on disk, under the same limit. */
export function sourceOfText(text: string): Source {
  return Buffer.byteLength(text) <= roleLimits.fileBytes ? { text } : tooLarge();
}

function tooLarge(): Source {
  const cause = `The file is larger than ${roleLimits.fileBytes / 2 ** 20} MiB.`;
  return { fault: { code: "limit-exceeded", ...wholeFile, cause } };
}

function unreadable(cause: string): Source {
  return { fault: { code: "file-unreadable", ...wholeFile, cause } };
}

function whyUnreadable(path: string, error: unknown): string {
  switch (codeOf(error)) {
    case "ELOOP":
      return "This link leads back to itself, in a loop.";
    case "EACCES":
    case "EPERM":
      return "There is no permission to read it.";
    case "ENOENT":
      return lstatSync(path, { throwIfNoEntry: false })?.isSymbolicLink()
        ? `This is a dangling link: ${readlinkSync(path)} does not exist.`
        : "It does not exist.";
    default:
      return `It cannot be read: ${messageOf(error)}.`;
  }
}
