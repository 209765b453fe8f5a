import type { TaskActivity } from "../../../../spec/generated/operations.ts";
import { type Input, type Observations, TargetFailure } from "../../../rig/target.ts";
import type { CaseRun } from "../case-run.ts";
import type { ExpectationName, Seen } from "../seen.ts";
import { quoted } from "./texts.ts";

/** Each judge gets a look of its own, since the judge before it may have waited for something. */
export const tasksIn = (seen: Seen, judge: ExpectationName, until: Input<"watchTasks"> = {}): TaskActivity =>
  seen.since().need("watchTasks", { ...until, judge });

export async function sendRequest(run: CaseRun, request: unknown): Promise<void> {
  const { events } = run.target.scratch.recorder.trace;
  const sent = events.filter(
    (event) => event.kind === "observed" && event.operation === "delegateTask",
  ).length;
  // This look shows which workers the request cannot have started.
  if (sent > 0) await run.perform("watchTasks", {});
  run.show(`(request ${sent + 1})`, JSON.stringify(request));
  await run.perform("delegateTask", { request });
}

export async function indexOfRunning(run: CaseRun, marker: string): Promise<number> {
  const { workers } = await run.perform("watchTasks", { running: [marker] });
  const index = workers.findLastIndex(({ task, running }) => running && task.includes(marker));
  if (index === -1)
    throw new TargetFailure("mismatch", withRefusal(run.observed, `No worker runs "${marker}".`));
  return index;
}

export async function indexOfStarted(run: CaseRun, marker: string): Promise<number> {
  const index = (await run.perform("watchTasks", {})).workers.findLastIndex(({ task }) =>
    task.includes(marker),
  );
  if (index === -1)
    throw new TargetFailure("mismatch", withRefusal(run.observed, `No worker got "${marker}".`));
  return index;
}

/** A refusal is the likeliest reason that something never happened. */
export function withRefusal({ delegateTask }: Observations, problem: string): string {
  const { accepted = true, said = "" } = delegateTask ?? {};
  return accepted ? problem : `${problem} The latest request was refused: ${quoted(said)}`;
}
