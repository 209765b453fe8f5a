import { lstatSync, readFileSync, statSync } from "node:fs";
import { maxConfigBytes } from "../../spec/direct.ts";
import { messageOf } from "../catalog/role.ts";

/** The value in a small settings file, or undefined if there is no such file. Errors give the cause alone. */
export function readJsonFile(path: string): unknown {
  if (!lstatSync(path, { throwIfNoEntry: false })) return undefined;
  const stats = statSync(path);
  if (!stats.isFile()) throw new Error("it is not a file");
  if (stats.size > maxConfigBytes) throw new Error(`it is larger than ${maxConfigBytes / 1024} KiB`);
  const bytes = readFileSync(path);
  if (bytes.includes(0)) throw new Error("it is binary or UTF-16; save it as UTF-8");
  try {
    return JSON.parse(new TextDecoder("utf-8", { fatal: true }).decode(bytes));
  } catch (error) {
    throw new Error(`it is not valid JSON in UTF-8 (${messageOf(error)})`);
  }
}
