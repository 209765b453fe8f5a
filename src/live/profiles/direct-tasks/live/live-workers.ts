import type { SeenWorker } from "../../../../../spec/generated/operations.ts";
import type { Child, Children } from "../../../../rig/children.ts";
import type { ModelRequest } from "../../../../rig/scripted-model.ts";
import { type Input, NotObservable } from "../../../../rig/target.ts";

interface LiveWorker {
  seen: SeenWorker;
  child: Child;
  startedAt: number;
  endedAt?: number;
}

/** Real workers, as the scripted model sees them. Each waits for its model until the case releases it. */
export class LiveWorkers {
  /** When the user last asked for workers to be stopped. */
  stopAskedAt?: number;
  private readonly workers: LiveWorker[] = [];
  private readonly createdAt = Date.now();

  constructor(children: Children) {
    children.on("request", (child, request) => this.receive(child, request));
    // The request may close only after the host has started the next worker.
    children.on("dropped", (child) => {
      const worker = this.workers.findLast((each) => each.child === child);
      if (worker) this.end(worker, this.stopAskedAt ?? Date.now());
    });
  }

  get seen(): SeenWorker[] {
    return this.workers.map(({ seen }) => ({ ...seen }));
  }

  get peak(): number {
    const runningAt = (time: number): number =>
      this.workers.filter(({ startedAt, endedAt = Infinity }) => startedAt <= time && time < endedAt).length;
    const peaks = this.workers.map(({ startedAt }) => Math.max(1, runningAt(startedAt)));
    return Math.max(0, ...peaks);
  }

  private receive(child: Child, { messages, tools, model, startedAt = 0 }: ModelRequest): void {
    const taskMessage = messages.findLast(({ role }) => role === "user");
    const isPrompt = ({ role }: { role: string }): boolean => role === "system";
    const textOf = (some: typeof messages): string => some.map(({ text }) => text).join("\n");
    const seen = {
      task: taskMessage?.text ?? "",
      prompt: textOf(messages.filter(isPrompt)),
      history: textOf(messages.filter((message) => message !== taskMessage && !isPrompt(message))),
      tools,
      model,
      running: true,
    };
    // A process takes long to reach its model, so workers that overlap could well arrive one after the other.
    const since = startedAt >= this.createdAt ? startedAt : Date.now();
    const known = this.workers.findLast((each) => each.child === child && messages.at(-1)?.role === "tool");
    if (known) known.seen = seen;
    else this.workers.push({ seen, child, startedAt: since });
  }

  reply(index: number, { crash, ...reply }: Omit<Input<"workerReplies">, "worker">): Child {
    const worker = this.workers[index];
    if (!worker) throw new Error(`There is no worker ${index}.`);
    const { child } = worker;
    if (crash && !child.pid) throw new NotObservable("The worker has no process of its own to kill.");
    if (!reply.toolCall) this.end(worker, Date.now());
    if (crash) child.kill();
    else child.reply(reply);
    return child;
  }

  private end(worker: LiveWorker, time: number): void {
    worker.endedAt ??= time;
    worker.seen.running = false;
  }
}
