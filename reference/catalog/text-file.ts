import { readFileSync, statSync } from "node:fs";

/** A small UTF-8 file, without its byte order mark. Errors give the cause alone. */
export function readTextFile(path: string, maxBytes: number): string {
  const stats = statSync(path);
  // Reading a pipe would never end.
  if (!stats.isFile()) throw new Error("it is not a file");
  if (stats.size > maxBytes) throw new Error(`it is larger than ${maxBytes / 1024} KiB`);
  const bytes = readFileSync(path);
  if (bytes.includes(0)) throw new Error("it is binary or UTF-16; save it as UTF-8");
  return new TextDecoder("utf-8", { fatal: true }).decode(bytes);
}
