// A file as a judge sees it. Only the part that was asked for goes into the trace, since some files have megabytes.
import { createHash } from "node:crypto";
import { existsSync, lstatSync, readdirSync, readFileSync } from "node:fs";
import { setTimeout as delay } from "node:timers/promises";
import { isObject, type JsonObject, parseObject } from "../../base/json.ts";
import { withPids } from "./artifacts/places.ts";
import type { CaseRun } from "./case-run.ts";
import type { Observation, Seen } from "./seen.ts";

const momentMs = 5000;

export const sha256 = (content: string | Buffer): string =>
  createHash("sha256").update(content).digest("hex");

/** Undefined for anything but a regular file. */
export function contentOf(path: string): Buffer | undefined {
  return lstatSync(path, { throwIfNoEntry: false })?.isFile() ? readFileSync(path) : undefined;
}

/** Null stands for a line that is not JSON. */
export const rowsOf = (content: Buffer): (JsonObject | null)[] =>
  String(content)
    .split("\n")
    .filter(Boolean)
    .map((line) => parseObject(line) ?? null);

const parts = {
  text: (content: Buffer) => ({ text: String(content), sha256: sha256(content) }),
  rows: rowsOf,
  keys: (content: Buffer) => Object.keys(parseObject(String(content)) ?? {}),
  states: (content: Buffer) => parseObject(String(content))?.states,
  userEntryIds: (content: Buffer) =>
    rowsOf(content).flatMap((row) => (isObject(row?.message) && row.message.role === "user" ? [row.id] : [])),
};

/** `names` are those in a folder, and `stays` gives a file that should be gone a moment to go. */
type Parts = typeof parts & { names: () => string[]; stays: () => undefined };

export type SeenFile<Part extends keyof Parts> = Observation<"file"> & { part?: ReturnType<Parts[Part]> };

export const fileIn = <Part extends keyof Parts>(
  seen: Seen,
  path: string,
  part: Part,
  from = 0,
): SeenFile<Part> => seen.since().need("file", { path, part, from }) as SeenFile<Part>;

export async function observeFile(run: CaseRun, asked: JsonObject): Promise<void> {
  const { part, from } = asked as { part: keyof Parts; from: number };
  const path = run.target.scratch
    .placeholders()
    .reduce((text, [name, real]) => text.replaceAll(name, () => real), withPids(String(asked.path)));
  // A host in Pi goes on polling, so its lock or a temporary file may be there for a moment at any time.
  const end = Date.now() + (part === "stays" && run.target.live ? momentMs : 0);
  let isThere = existsSync(path);
  for (; isThere && Date.now() < end; isThere = existsSync(path)) await delay(15);
  const file: Observation<"file"> = { path, isThere };
  if (part === "names") file.part = isThere ? readdirSync(path) : [];
  else if (part !== "stays") {
    const content = contentOf(path);
    if (content) Object.assign(file, { bytes: content.length, part: parts[part](content.subarray(from)) });
  }
  run.record("file", asked, file);
}
