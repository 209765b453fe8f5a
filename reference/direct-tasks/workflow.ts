import { directLimits, previousPlaceholder } from "../../spec/profiles/direct-tasks/protocol.ts";
import { answerInstructions } from "./answer.ts";
import type { Machine } from "./machine.ts";
import type { TaskResult, WorkflowResult } from "./report.ts";
import type { Request, Task } from "./request.ts";
import { type StartWorker, supervise, type Worker } from "./worker.ts";

export interface Job {
  reference: string;
  task: Task;
  sessionFile: string;
  start: StartWorker;
}

export interface WorkflowPlan {
  id: string;
  shape: Request["shape"];
  jobs: Job[];
  writes: boolean;
  maxSubagents: number;
  idleMinutes: number;
  machine: Machine;
  onWorker(job: Job, worker: Worker): void;
}

const afterFailedStep = "Not started, because an earlier step did not succeed.";
const afterFailedWrite =
  "Previous direct task did not complete exactly; inspect recorded tabs before new shared-checkout work.";

/** Runs the tasks of one admitted request. */
export class Workflow {
  readonly plan: WorkflowPlan;
  private readonly results = new Map<Job, TaskResult>();
  private readonly interrupts = new Map<Job, AbortController>();
  private cancellation?: string;

  constructor(plan: WorkflowPlan) {
    this.plan = plan;
  }

  /** Starts the first workers at once, and settles when every worker is proved gone. */
  async run(): Promise<WorkflowResult> {
    const { id, shape, jobs, writes, maxSubagents } = this.plan;
    const width = writes || shape === "chain" ? 1 : Math.min(maxSubagents, jobs.length);
    const queue = jobs.values();
    const lane = async (): Promise<void> => {
      for (const job of queue) this.results.set(job, await this.resultOf(job));
    };
    await Promise.all(Array.from({ length: width }, lane));
    const entries = jobs.flatMap((job) => this.results.get(job) ?? []);
    const outcome = entries.every(({ status }) => status === "succeeded") ? "completed" : "failed";
    return { workflow: id, shape, outcome, entries };
  }

  /** Undefined until its worker is gone, or it is settled that none will start. */
  statusOf(job: Job): TaskResult["status"] | undefined {
    return this.results.get(job)?.status;
  }

  /** The tasks whose outcome is still open, and whose workers have started. */
  running(): Job[] {
    return [...this.interrupts.keys()];
  }

  /** The workers that can be stopped alone. Where any task writes, none can. */
  stoppable(): Job[] {
    return this.plan.writes ? [] : this.running();
  }

  stop(job: Job): void {
    this.interrupts.get(job)?.abort("Stopped by user from /subagent");
  }

  cancel(reason: string): void {
    this.cancellation ??= reason;
    for (const interrupt of this.interrupts.values()) interrupt.abort(reason);
  }

  private async resultOf(job: Job): Promise<TaskResult> {
    const { shape, jobs, writes, idleMinutes, machine, onWorker } = this.plan;
    const { reference, task, sessionFile } = job;
    const name = task.continueFrom ? `${task.name} (continued from ${task.continueFrom})` : task.name;
    const entry = { reference, name, role: task.role };
    const earlier = [...this.results.values()];
    const hasFailure = earlier.some(({ status }) => status !== "succeeded");
    if (this.cancellation !== undefined) return { ...entry, status: "skipped", text: this.cancellation };
    if (hasFailure && shape === "chain") return { ...entry, status: "skipped", text: afterFailedStep };
    if (hasFailure && writes) return { ...entry, status: "rejected", text: afterFailedWrite };

    const previous = earlier.at(-1)?.text ?? "";
    const text = shape === "chain" ? task.task.replaceAll(previousPlaceholder, () => previous) : task.task;
    const rules = { needsCompletion: writes, maxBytes: Math.floor(directLimits.answerBytes / jobs.length) };
    // The prefix keeps a task that starts with a slash from being taken for a command.
    const message = `Task: ${text}\n\n${answerInstructions(rules)}`;
    const interrupt = new AbortController();
    this.interrupts.set(job, interrupt);
    const end = await supervise((onActivity) => job.start({ message, sessionFile, onActivity }), {
      ...rules,
      idleMinutes,
      machine,
      interrupt,
      onStart: (worker) => onWorker(job, worker),
      onEnding: () => this.interrupts.delete(job),
    });
    return { ...entry, ...end, sessionFile };
  }
}
