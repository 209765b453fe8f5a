import { isUtf8 } from "node:buffer";
import { accessSync, constants, lstatSync, readFileSync, readlinkSync, statSync } from "node:fs";
import { roleLimits } from "../../spec/check-constants.ts";
import { codeOf, messageOf } from "../errors.ts";
import { draftOf } from "../files/drafts.ts";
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

export function readSource(path: string): Source {
  const draft = draftOf(path);
  if (draft !== undefined) return sourceOfText(draft);
  try {
    const stats = statSync(path);
    // A folder that cannot be listed should say that, and not that it is a folder.
    if (stats.isDirectory()) accessSync(path, constants.R_OK);
    // Opening a pipe would wait for ever.
    if (!stats.isFile())
      return unreadable(
        `This is ${stats.isDirectory() ? "a folder" : "a pipe, socket or device"}, not a file.`,
      );
    return stats.size <= roleLimits.fileBytes ? decode(readFileSync(path)) : tooLarge();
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

function decode(bytes: Buffer): Source {
  const text = bytes.toString("utf8");
  const fault = (cause: string, span = wholeFile): Finding => ({
    code: "file-encoding",
    ...span,
    cause,
    hint: "Save it as UTF-8 text.",
  });
  const head = bytes.subarray(0, 4).toString("hex");
  if (/^(fffe0000|0000feff)/.test(head)) return { text, fault: fault("The file is UTF-32.") };
  const utf16 = /^(fffe|(?!00)..00(?!00)..00)/.test(head)
    ? "utf-16le"
    : /^(feff|00(?!00)..00(?!00))/.test(head)
      ? "utf-16be"
      : undefined;
  if (utf16) return { text, fault: fault("The file is UTF-16."), decoded: decodeStrictly(bytes, utf16) };
  if (bytes.includes(0)) return { text, fault: fault("The file is binary: it holds NUL bytes.") };
  if (isUtf8(bytes)) return { text };
  const start = text.indexOf("\ufffd");
  return {
    text,
    fault: fault("The file is not valid UTF-8; it may be Latin-1 or Windows-1252.", {
      start,
      end: start + 1,
    }),
  };
}

function decodeStrictly(bytes: Buffer, encoding: string): string | undefined {
  try {
    return new TextDecoder(encoding, { fatal: true }).decode(bytes);
  } catch {
    return undefined;
  }
}
