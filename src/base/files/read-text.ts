import { readFileSync, statSync } from "node:fs";
import { getBOMEncoding } from "@exodus/bytes/encoding-lite.js";
import { codeOf, messageOf, UsageError } from "../errors.ts";

const usualMiB = 4;

/** Reads a settings-like file that a user named, as UTF-8 or, with a byte order mark, UTF-16. */
export function readText(file: string, maxMiB = usualMiB): string {
  const bytes = readBytes(file, maxMiB);
  return decode(file, bytes, getBOMEncoding(bytes) ?? "utf-8");
}

/** For a file that is also read by programs which know only UTF-8. */
export function readUtf8(file: string): string {
  return decode(file, readBytes(file, usualMiB), "utf-8");
}

function decode(file: string, bytes: Buffer, encoding: string): string {
  if (encoding === "utf-8" && bytes.includes(0)) {
    throw new UsageError(`${file} holds NUL bytes, so it is binary or UTF-16. Save it as UTF-8.`);
  }
  try {
    return new TextDecoder(encoding, { fatal: true }).decode(bytes);
  } catch {
    throw new UsageError(`${file} is not valid ${encoding.toUpperCase()}. Save it as UTF-8.`);
  }
}

function readBytes(file: string, maxMiB: number): Buffer {
  try {
    const stats = statSync(file);
    if (!stats.isFile()) throw new UsageError(`${file} is not a file.`);
    if (stats.size > maxMiB * 2 ** 20) throw new UsageError(`${file} is larger than ${maxMiB} MiB.`);
    return readFileSync(file);
  } catch (error) {
    if (error instanceof UsageError) throw error;
    throw new UsageError(
      codeOf(error) === "ENOENT" ? `${file} does not exist.` : `Cannot read ${file}: ${messageOf(error)}`,
    );
  }
}
