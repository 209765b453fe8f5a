import type { TaskActivity } from "../../../../spec/generated/operations.ts";
import { type Input, TargetFailure } from "../../../rig/target.ts";
import type { CaseRun } from "../case-run.ts";
import { quoted } from "./texts.ts";

/** The direct requests of one case. */
export class TaskWatch {
  /** How many workers had started before the latest request. */
  workersBefore = 0;
  private readonly run: CaseRun;
  private requests = 0;
  private lastLook: Promise<unknown> = Promise.resolve();

  constructor(run: CaseRun) {
    this.run = run;
  }

  async send(request: unknown): Promise<void> {
    if (this.requests > 0) this.workersBefore = (await this.look()).workers.length;
    this.run.show(`(request ${++this.requests})`, JSON.stringify(request));
    await this.run.perform("delegateTask", { request });
  }

  /** The judges of one step run side by side, and a target takes one operation at a time. */
  look(until: Input<"watchTasks"> = {}): Promise<TaskActivity> {
    const look = this.lastLook.then(() => this.run.perform("watchTasks", until));
    this.lastLook = look;
    return look;
  }

  async indexOfRunning(marker: string): Promise<number> {
    const { workers } = await this.look({ running: [marker] });
    const index = workers.findLastIndex(({ task, running }) => running && task.includes(marker));
    if (index === -1) throw new TargetFailure("mismatch", this.withRefusal(`No worker runs "${marker}".`));
    return index;
  }

  async indexOfStarted(marker: string): Promise<number> {
    const index = (await this.look()).workers.findLastIndex(({ task }) => task.includes(marker));
    if (index === -1) throw new TargetFailure("mismatch", this.withRefusal(`No worker got "${marker}".`));
    return index;
  }

  /** A refusal is the likeliest reason that something never happened. */
  withRefusal(problem: string): string {
    const { accepted = true, said = "" } = this.run.observed.delegateTask ?? {};
    return accepted ? problem : `${problem} The latest request was refused: ${quoted(said)}`;
  }
}
