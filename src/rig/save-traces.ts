import { mkdirSync, readdirSync } from "node:fs";
import { homedir } from "node:os";
import { join, sep } from "node:path";
import type { Trace } from "../../spec/generated/trace.ts";
import { CannotRunError, messageOf, UsageError } from "../base/errors.ts";
import { separators } from "../base/files/paths.ts";
import { putScratchFile } from "../base/files/write-file.ts";
import { mapStrings } from "../base/json.ts";

/** A package may lie in the user's home, and a trace is for sharing. */
export const withoutUser = (text: string): string =>
  separators.reduce(
    (shown, each) => shown.replaceAll(homedir().replaceAll(sep, each) + each, `~${each}`),
    text,
  );

/** Saves each trace under the next free number, so that a folder which is used again loses nothing. */
export function traceSaver(folder: string): (trace: Trace) => string {
  let last: number;
  try {
    mkdirSync(folder, { recursive: true });
    last = readdirSync(folder).reduce((most, name) => Math.max(most, Number(/^\d{4,6}(?=-)/.exec(name))), 0);
  } catch (error) {
    throw new UsageError(`Cannot keep traces in ${folder}: ${messageOf(error)}`);
  }
  return (trace) => {
    const file = join(folder, `${String(++last).padStart(4, "0")}-${traceName(trace.title)}`);
    saveTrace(file, trace);
    return file;
  };
}

export function traceName(title: string): string {
  return `${title.replace(/[^\w-]+/g, ".").slice(0, 200)}.json`;
}

export function saveTrace(file: string, trace: Trace): void {
  const { events, ...heading } = mapStrings(trace, withoutUser);
  const lines = events.map((event) => JSON.stringify(event)).join(",\n");
  try {
    putScratchFile(file, `${JSON.stringify(heading).slice(0, -1)},"events":[\n${lines}\n]}\n`);
  } catch (error) {
    throw new CannotRunError(`Cannot save the trace ${file}: ${messageOf(error)}`);
  }
}
