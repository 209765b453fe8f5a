import { randomUUID } from "node:crypto";
import { mkdirSync } from "node:fs";
import { join } from "node:path";
import { toolsBesideWriter } from "../../spec/profiles/direct-tasks/protocol.ts";
import { messageOf } from "../catalog/role.ts";
import type { Route } from "../generated/direct-host-settings.ts";
import { directWorkerRecordTables } from "../generated/direct-worker-record.ts";
import { findRole, loadRoleCatalog } from "../strict-roles/catalog.ts";
import { type Config, loadConfig } from "../strict-roles/config.ts";
import type { Role } from "../strict-roles/role.ts";
import { Checkout, type Reservation } from "./checkout.ts";
import { type Journal, sessionToContinue } from "./continuation.ts";
import type { Machine } from "./machine.ts";
import type { WorkflowResult } from "./report.ts";
import { parseRequest, type Request, type Task } from "./request.ts";
import { hostFolder, loadSettings, routeFor } from "./routes.ts";
import type { StartWorker } from "./worker.ts";
import { type Job, Workflow } from "./workflow.ts";

/** What the delegator needs of the program around it. */
export interface Parent {
  agentDir: string;
  cwd: string;
  machine: Machine;
  journal: Journal;
  /** Rejects, naming it, whatever a worker of this Role could not be given. */
  prepare(role: Role, route: Partial<Route>): Promise<StartWorker>;
  deliver(result: WorkflowResult): void;
}

/** The direct tasks of one parent session. */
export class Delegator {
  private readonly parent: Parent;
  private readonly checkout: Checkout;
  /** Each with the promise of its delivery. */
  private readonly active = new Map<Workflow, Promise<void>>();
  private readonly mainWrites = new Set<string>();
  private lastNumber = 0;
  private isClosed = false;

  constructor(parent: Parent) {
    this.parent = parent;
    this.checkout = new Checkout(parent.agentDir, parent.cwd, parent.machine);
  }

  get workflows(): Workflow[] {
    return [...this.active.keys()];
  }

  /** Returns once the first worker has started. A request that throws has started nothing. */
  async delegate(value: unknown, callId: string, signal?: AbortSignal): Promise<Workflow> {
    const { agentDir } = this.parent;
    const request = parseRequest(value);
    const config = loadConfig(agentDir);
    const catalog = loadRoleCatalog(agentDir, config);
    const settings = loadSettings(agentDir);
    const prepared: Pick<Job, "task" | "start">[] = [];
    let writes = false;
    for (const task of request.tasks) {
      try {
        const role = findRole(catalog, task.role);
        writes ||= task.access === "write";
        prepared.push({ task, start: await this.parent.prepare(role, routeFor(settings, role, task)) });
      } catch (error) {
        throw new Error(`${task.place}: ${messageOf(error)}`);
      }
    }
    signal?.throwIfAborted();
    if (this.isClosed) throw new Error("The session has ended.");
    return this.admit({ ...request, prepared, writes }, config, callId);
  }

  /** Settles once its result is delivered. Undefined if it has been. */
  delivery(workflow: Workflow): Promise<void> | undefined {
    return this.active.get(workflow);
  }

  /** Stops one running worker of an all-read workflow. False if there is none such. */
  stop(reference: string): boolean {
    for (const workflow of this.workflows) {
      const job = workflow.stoppable().find((each) => each.reference === reference);
      if (!job) continue;
      workflow.stop(job);
      return true;
    }
    return false;
  }

  /** Settles once its workers are gone and its checkout is free. Undefined if it is not running. */
  cancel(id: string): Promise<void> | undefined {
    const workflow = this.workflows.find(({ plan }) => plan.id === id);
    if (!workflow) return undefined;
    workflow.cancel("Cancelled by user from /subagent");
    return this.delivery(workflow);
  }

  /** Cancels everything. Each workflow still delivers its result. */
  async close(reason: string): Promise<void> {
    this.isClosed = true;
    for (const workflow of this.workflows) workflow.cancel(reason);
    await Promise.all(this.active.values());
  }

  /** Why the main agent may not make this call now. If it may, `endMainCall` must follow. */
  beginMainCall(callId: string, tool: string): string | undefined {
    if (toolsBesideWriter.includes(tool)) return undefined;
    const conflict = this.checkout.conflict();
    if (!conflict) this.mainWrites.add(callId);
    return conflict;
  }

  endMainCall(callId: string): void {
    this.mainWrites.delete(callId);
  }

  /** Every call of the main agent has ended. */
  endMainTurn(): void {
    this.mainWrites.clear();
  }

  // Nothing here awaits, so no other request can come between the checks and the start.
  private admit(
    { shape, prepared, writes }: Request & { prepared: Pick<Job, "task" | "start">[]; writes: boolean },
    { maxSubagents, idleMinutes }: Config,
    callId: string,
  ): Workflow {
    const { journal, deliver, machine } = this.parent;
    const jobs = prepared.map((job) => ({ ...job, sessionFile: this.sessionOf(job.task) }));
    const reservation = writes ? this.reserve(callId) : undefined;
    const numbers = journal.all().map(({ reference }) => Number.parseInt(reference.slice(1), 10));
    this.lastNumber = Math.max(this.lastNumber, ...numbers) + 1;
    const id = `D${this.lastNumber}`;
    const workflow = new Workflow({
      id,
      shape,
      writes,
      maxSubagents,
      idleMinutes,
      machine,
      jobs: jobs.map((job, at) => ({ ...job, reference: `${id}.${at + 1}` })),
      onWorker: ({ reference, task: { name, role }, sessionFile }, { pid }) => {
        if (pid) reservation?.extendTo(pid);
        const { constants } = directWorkerRecordTables;
        journal.add({ ...constants, reference, name, role, checkout: this.checkout.key, sessionFile });
      },
    });
    const delivered = workflow.run().then((result) => {
      this.active.delete(workflow);
      reservation?.release();
      deliver(result);
    });
    this.active.set(workflow, delivered);
    return workflow;
  }

  private reserve(callId: string): Reservation {
    const [mainCall] = this.mainWrites;
    if (mainCall !== undefined) {
      throw new Error(
        `Checkout ${this.checkout.key} has a Main potentially-writing call in flight (${mainCall}); retry after it ends.`,
      );
    }
    return this.checkout.reserve(callId);
  }

  private sessionOf({ continueFrom, role }: Task): string {
    if (continueFrom === undefined) {
      const folder = join(hostFolder(this.parent.agentDir), "sessions");
      mkdirSync(folder, { recursive: true, mode: 0o700 });
      return join(folder, `${randomUUID()}.jsonl`);
    }
    const busySessions = this.workflows.flatMap((workflow) =>
      workflow.plan.jobs.filter((job) => !workflow.statusOf(job)).map(({ sessionFile }) => sessionFile),
    );
    const checkout = this.checkout.key;
    return sessionToContinue(this.parent.journal, { reference: continueFrom, role, checkout, busySessions });
  }
}

/** The answer to the tool call that started a workflow. */
export function startedText({ plan: { id, jobs, writes } }: Workflow, callId: string): string {
  return [
    `Direct delegation started · ${id} · ${callId}`,
    ...jobs.map(({ reference, task }) => `- ${reference} · ${task.name} · ${task.role} · ${task.access}`),
    "One message brings every result. Do not poll or wait for it: go on with other work, or end your turn.",
    ...(writes ? ["Until then the checkout is reserved, and your own tools can only read."] : []),
  ].join("\n");
}
