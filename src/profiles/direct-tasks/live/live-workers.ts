import { EventEmitter, once } from "node:events";
import type { SeenWorker } from "../../../../spec/generated/operations.ts";
import type { ModelRequest } from "../../../pi/scripted-model.ts";
import { type Input, NotObservable } from "../../../pi/target.ts";

interface LiveWorker {
  seen: SeenWorker;
  /** Its latest request, which is held until the case replies. */
  request: ModelRequest;
  hasOwnProcess: boolean;
  startedAt: number;
  endedAt?: number;
}

/** Real workers, as the scripted model sees them. Each waits for its model until the case releases it. */
export class LiveWorkers extends EventEmitter<{ change: [] }> {
  /** When the user last asked for workers to be stopped. */
  stopAskedAt?: number;
  private readonly workers: LiveWorker[] = [];
  private readonly createdAt = Date.now();

  get seen(): SeenWorker[] {
    return this.workers.map(({ seen }) => ({ ...seen }));
  }

  get peak(): number {
    const runningAt = (time: number): number =>
      this.workers.filter(({ startedAt, endedAt = Infinity }) => startedAt <= time && time < endedAt).length;
    const peaks = this.workers.map(({ startedAt }) => Math.max(1, runningAt(startedAt)));
    return Math.max(0, ...peaks);
  }

  readonly receive = (request: ModelRequest): void => {
    const { messages, tools, model, pid, startedAt = 0 } = request;
    const taskMessage = messages.findLast(({ role }) => role === "user");
    const isPrompt = ({ role }: { role: string }): boolean => role === "system" || role === "developer";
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
    const hasOwnProcess = startedAt >= this.createdAt;
    const known = this.workers.find(
      (each) => messages.at(-1)?.role === "tool" && each.request.pid === pid && each.seen.task === seen.task,
    );
    const worker = known ?? {
      seen,
      request,
      hasOwnProcess,
      startedAt: hasOwnProcess ? startedAt : Date.now(),
    };
    if (!known) this.workers.push(worker);
    Object.assign(worker, { seen, request: { ...request } });
    const held = worker.request;
    // The request may close only after the host has started the next worker.
    request.closed.then(() => worker.request === held && this.end(worker, this.stopAskedAt ?? Date.now()));
    this.emit("change");
  };

  /** After a tool call, settles when the worker asks its model again. */
  async reply(index: number, { crash, ...reply }: Omit<Input<"workerReplies">, "worker">): Promise<void> {
    const worker = this.workers[index];
    if (!worker) throw new Error(`There is no worker ${index}.`);
    const { request } = worker;
    if (reply.toolCall) {
      const answered = { ...request };
      worker.request = answered;
      request.reply(reply);
      while (worker.request === answered) await once(this, "change");
      return;
    }
    if (crash && !(worker.hasOwnProcess && request.pid))
      throw new NotObservable("The worker has no process of its own to kill.");
    this.end(worker, Date.now());
    if (crash && request.pid) process.kill(request.pid, "SIGKILL");
    else request.reply(reply);
  }

  private end(worker: LiveWorker, time: number): void {
    worker.endedAt ??= time;
    worker.seen.running = false;
    this.emit("change");
  }
}
