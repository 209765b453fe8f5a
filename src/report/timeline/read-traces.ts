import { basename, join, resolve } from "node:path";
import { globSync } from "tinyglobby";
import type { CaseResult } from "../../../spec/generated/test-report.ts";
import type { Trace } from "../../../spec/generated/trace.ts";
import { validateTrace } from "../../../spec/generated/validators/trace.ts";
import { UsageError } from "../../base/errors.ts";
import { readData } from "../../base/formats/read-document.ts";
import { describeProblems } from "../../base/formats/schema-problems.ts";
import { isObject } from "../../base/json.ts";
import { withoutUser } from "../../rig/save-traces.ts";

export interface SavedTrace {
  file: string;
  trace: Trace;
}

export type TraceOf = (result: CaseResult) => Trace | undefined;

/** A trace is cut at 16 million characters, and JSON may need several bytes for one. */
export const maxTraceMiB = 128;

export const isMeantAsTrace = (data: unknown): boolean => isObject(data) && "events" in data;

export function asTrace(data: unknown, file: string): Trace {
  if (validateTrace(data)) return data;
  const problems = validateTrace.errors ?? [];
  // The schema would list what the event lacks to be of every other kind.
  const [, index] = /^\/events\/(\d+)/.exec(problems[0]?.instancePath ?? "") ?? [];
  const cause = index
    ? `events[${index}] is no event that docs/reference/formats/trace.md lists.`
    : describeProblems(problems);
  throw new UsageError(`${file}: ${cause}`);
}

/** A damaged file does not hide the others. JSON of another format, such as the run's report, is passed over. */
export function tracesIn(folder: string): { traces: SavedTrace[]; problems: string[] } {
  const names = globSync(["*.json", "*/*.json"], { cwd: folder, ignore: "node_modules/**" });
  const problems: string[] = [];
  const traces = names
    .sort((left, right) => left.localeCompare(right, "en", { numeric: true }))
    .flatMap((name) => {
      const file = join(folder, name);
      try {
        const data = readData(file, maxTraceMiB);
        return isMeantAsTrace(data) ? { file, trace: asTrace(data, file) } : [];
      } catch (error) {
        if (!(error instanceof UsageError)) throw error;
        problems.push(error.message);
        return [];
      }
    });
  return { traces, problems };
}

/** Finds a result's trace where the run left it, or in `folder`, to which it may have moved with its report. */
export function savedTraceOf(folder: string): TraceOf {
  return ({ id, message, trace: path }) => {
    if (!path) return undefined;
    const name = basename(path);
    for (const file of [path, resolve(folder, path), join(folder, "traces", name), join(folder, name)]) {
      const trace = peekTrace(file);
      // A later run may have put the trace of another failure there.
      const isOfAnother = trace?.results?.some(
        (each) => each.id === id && each.message !== withoutUser(message),
      );
      if (trace && !isOfAnother) return trace;
    }
    return undefined;
  };
}

function peekTrace(file: string): Trace | undefined {
  try {
    const data = readData(file, maxTraceMiB);
    return validateTrace(data) ? data : undefined;
  } catch (error) {
    if (error instanceof UsageError) return undefined;
    throw error;
  }
}
