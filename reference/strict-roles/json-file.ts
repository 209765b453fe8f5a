import { lstatSync } from "node:fs";
import { maxConfigBytes } from "../../spec/profiles/direct-tasks/protocol.ts";
import { messageOf } from "../catalog/role.ts";
import { readTextFile } from "../catalog/text-file.ts";

/** The value in a small settings file, or undefined if there is no such file. Errors give the cause alone. */
export function readJsonFile(path: string): unknown {
  if (!lstatSync(path, { throwIfNoEntry: false })) return undefined;
  const text = readTextFile(path, maxConfigBytes);
  try {
    return JSON.parse(text);
  } catch (error) {
    throw new Error(`it is not valid JSON (${messageOf(error)})`);
  }
}
