import { EventEmitter } from "node:events";
import { writeFileSync } from "node:fs";
import { peekText } from "../base/files/paths.ts";
import { type Habit, habits } from "./inside/probe-protocol.ts";
import { isBelowRig, sendSignal } from "./process-tree.ts";
import type { Recorder } from "./recorder.ts";
import type { ModelReply, ModelRequest, ScriptedModel } from "./scripted-model.ts";
import { NotApplicable, NotObservable, signalProblem } from "./target.ts";

/** One conversation that is not the parent's, as the scripted model sees it. */
export class Child {
  readonly requests: ModelRequest[] = [];
  /** Its request that the model has not answered. A child that is stopped drops it. */
  held?: ModelRequest;
  /** It has given up a request, as one does that is stopped. */
  hasDropped = false;
  /** Unknown for a child that runs inside the parent's Pi. */
  readonly pid?: number;
  /** Counted from 1, as in the trace. */
  readonly number: number;
  private readonly recorder: Recorder;

  constructor(pid: number | undefined, number: number, recorder: Recorder) {
    this.pid = pid;
    this.number = number;
    this.recorder = recorder;
  }

  /** Settles with true if the child drops the request before it is answered. */
  async ask(request: ModelRequest): Promise<boolean> {
    const { number: child, pid, recorder } = this;
    const { model, thinking, tools } = request;
    const messages = request.messages.slice(this.requests.at(-1)?.messages.length);
    this.requests.push(request);
    this.held = request;
    recorder.add({ kind: "request", child, pid, model, thinking, tools, messages });
    await request.closed;
    if (this.held !== request) return false;
    this.held = undefined;
    this.hasDropped = true;
    recorder.add({ kind: "dropped", child });
    return true;
  }

  reply(reply: ModelReply): void {
    if (this.held) this.recorder.add({ kind: "reply", child: this.number, reply });
    this.held?.reply(reply);
    this.held = undefined;
  }

  /** Why this signal cannot reach it. */
  obstacleTo(signal: NodeJS.Signals): Error | undefined {
    if (!this.pid) return new NotApplicable("The child runs inside Pi, and has no process of its own.");
    if (!isBelowRig(this.pid)) return new NotObservable("The child's process is out of rolecall's reach.");
    return signalProblem(signal);
  }

  /** False where there is an obstacle. */
  kill(signal: NodeJS.Signals = "SIGKILL"): boolean {
    if (!this.pid || this.obstacleTo(signal)) return false;
    // A child may outlive any other signal, and go on waiting.
    if (signal === "SIGKILL") this.held = undefined;
    this.recorder.add({ kind: "user", act: `kills child ${this.number}` });
    sendSignal(this.pid, signal);
    return true;
  }

  /**
   * Gives its process a habit, which lasts as long as the file. Returns a check that it has begun, which a busy
   * machine needs before the child is answered; or nothing where there is an obstacle.
   */
  takeUp(habit: Habit, file: string): (() => boolean) | undefined {
    if (!this.pid || this.obstacleTo(habits.signal)) return undefined;
    writeFileSync(file, habit);
    sendSignal(this.pid, habits.signal);
    return () => peekText(file) !== habit;
  }

  isContinuedBy({ messages, pid }: ModelRequest): boolean {
    const last = this.requests.at(-1);
    if (this.held || !last || last.pid !== pid || messages.length <= last.messages.length) return false;
    const opening = ({ role }: { role: string }): boolean => role === "user";
    const before = last.messages.filter(opening);
    return messages.filter(opening).every(({ text }, index) => (before[index]?.text ?? text) === text);
  }
}

/** A host also asks the model for titles and summaries, with no tools and none of an agent's prompt. */
export function isFromAgent({ tools, messages }: ModelRequest, marks: string[] = []): boolean {
  return (
    tools.length > 0 || messages.some(({ text }) => ["<cwd>", ...marks].some((mark) => text.includes(mark)))
  );
}

/** The children of one case. Each waits for its model until it is given a reply. */
export class Children extends EventEmitter<{ request: [Child, ModelRequest]; dropped: [Child] }> {
  readonly all: Child[] = [];

  constructor(model: ScriptedModel, recorder: Recorder, parentPid: () => number | undefined) {
    super();
    model.onChild = (request) => {
      // A child that was started again opens as the one before it did.
      const known = this.all.findLast((each) => each.isContinuedBy(request));
      const child =
        known ??
        new Child(request.pid === parentPid() ? undefined : request.pid, this.all.length + 1, recorder);
      if (!known) this.all.push(child);
      void child.ask(request).then((isDropped) => isDropped && this.emit("dropped", child));
      if (!this.emit("request", child, request)) child.reply({ text: "Noted." });
    };
  }
}
