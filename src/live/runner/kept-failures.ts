// What stays of a run's failures: their traces, and which cases they were, each until that case passes.
import { rmSync } from "node:fs";
import { join } from "node:path";
import type { CaseResult } from "../../../spec/generated/test-report.ts";
import type { Trace } from "../../../spec/generated/trace.ts";
import { CannotRunError, messageOf, UsageError } from "../../base/errors.ts";
import { namesIn } from "../../base/files/paths.ts";
import { groupBy } from "../../base/group-by.ts";
import { forgetOld, type Memory, recall, remember, statePath } from "../../base/installed/remembered.ts";
import { inWords } from "../../base/phrases.ts";
import { saveTrace, traceName } from "../../rig/save-traces.ts";

/** For each case that did not pass, the trace that decided it. */
export type Recorded = Map<string, Trace>;

const isSettled = ({ status, baselineReason, because }: CaseResult): boolean =>
  ["pass", "expected-failure"].includes(status) || baselineReason !== undefined || because === "feature";

/** Saves each of those traces with its results, so that it can be read without the report. */
export function saveWithResults(results: CaseResult[], recorded: Recorded): void {
  for (const [file, sharing] of groupBy(
    results.filter(({ id }) => recorded.has(id)),
    ({ trace }) => trace,
  )) {
    const trace = recorded.get(sharing[0].id);
    const decided = sharing.map(({ id, status, message }) => ({ id, status, message }));
    if (file && trace) saveTrace(file, { ...trace, results: decided });
  }
}

/** The failures of one subject, over any number of runs, whole or filtered. */
export class KeptFailures {
  private readonly memory: Memory;
  private readonly folder: string;

  constructor(subject: string) {
    this.memory = { kind: "failures", owner: subject, key: null };
    this.folder = statePath("failures", subject);
  }

  /** Each failed case, with the cases that must run for it to fail again. */
  private get failed(): Record<string, string[]> | undefined {
    return recall(this.memory);
  }

  /** Those of `chosen` that bring the failures back. `offered` is what this run could have chosen. */
  among(chosen: string[], offered: { id: string }[]): { ids: string[]; notes: string[] } {
    const { failed } = this;
    if (!failed)
      throw new UsageError(
        "--last-failed needs an earlier run of this rolecall on the same target, with the same --pi and --with.",
      );
    const due = Object.values(failed).flat();
    const missing = Object.keys(failed).filter((id) => !offered.some((each) => each.id === id));
    const named = missing.length > 3 ? [...missing.slice(0, 3), `${missing.length - 3} more`] : missing;
    const note = `${inWords(named)} failed earlier, in a run with other options, such as --cases or --generate.`;
    const ids = chosen.filter((id) => due.includes(id));
    if (ids.length > 0) return { ids, notes: missing.length > 0 ? [note] : [] };
    // To exit with 0 would pass a gate that ran nothing.
    const none = due.length > 0 ? "None of the chosen cases failed when it last ran" : "No failure is left";
    throw new CannotRunError(
      `${none}, so nothing was run. ${missing.length > 0 ? note : "For a verdict, leave out --last-failed."}`,
    );
  }

  /** Gives the results with the paths of their traces. A result that has one already keeps it. */
  update(results: CaseResult[], recorded: Recorded): { results: CaseResult[]; notes: string[] } {
    const failed = { ...this.failed };
    for (const result of results) {
      const { id, status } = result;
      // An invariant breaks in the experiment of another case.
      const isInvariant = "always" in Object(result.evidence?.expected);
      if (isSettled(result)) delete failed[id];
      else if (status === "fail" || status === "error")
        failed[id] = [id, (isInvariant && recorded.get(id)?.title) || []].flat();
    }
    try {
      const problem = remember(this.memory, failed);
      if (problem) throw new Error(problem);
      return { results: this.replaceTraces(results, recorded), notes: [] };
    } catch (error) {
      const note = `This run's failures could not be kept. Set ROLECALL_STATE_DIR to a folder that can be written. (${messageOf(error)})`;
      return { results, notes: Object.keys(failed).length > 0 ? [note] : [] };
    }
  }

  private replaceTraces(results: CaseResult[], recorded: Recorded): CaseResult[] {
    const fileOf = ({ id }: CaseResult): string => join(this.folder, traceName(id));
    const old = new Set(namesIn(this.folder));
    for (const result of results)
      if (old.has(traceName(result.id)) && result.because !== "profile")
        rmSync(fileOf(result), { force: true });
    saveWithResults(
      results.map((result) => ({ ...result, trace: fileOf(result) })),
      recorded,
    );
    if (namesIn(this.folder).length === 0) rmSync(this.folder, { recursive: true, force: true });
    for (const kind of ["failures", "discovery"]) forgetOld(kind);
    return results.map((result) =>
      recorded.has(result.id) ? { ...result, trace: result.trace ?? fileOf(result) } : result,
    );
  }
}
