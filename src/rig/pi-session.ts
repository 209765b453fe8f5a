import { EventEmitter } from "node:events";
import { setTimeout as delay } from "node:timers/promises";
import { stripVTControlCharacters } from "node:util";
import type { Wait } from "../../spec/deadlines.ts";
import { type JsonObject, parseObject } from "../base/json.ts";
import { type Dialog, type DialogValue, dialogMethods } from "./dialogs.ts";
import type { Pi } from "./find-pi.ts";
import {
  type ProbeCalls,
  type ProbeInput,
  type ProbeOutput,
  probeCommand,
  replyMark,
} from "./inside/probe-protocol.ts";
import { withOptionsOfBoth } from "./inside/runtime.ts";
import { Ledgers } from "./ledgers.ts";
import { LineProcess } from "./line-process.ts";
import { paneProblem } from "./panes.ts";
import { Parent, type Told } from "./parent.ts";
import { herdrStandIn, piEnvironment } from "./pi-environment.ts";
import { type Panes, PrivateTmux } from "./private-tmux.ts";
import type { Proof } from "./proof.ts";
import { isQuiet } from "./quiet.ts";
import type { Recorder } from "./recorder.ts";
import type { Scratch } from "./scratch.ts";
import type { ScriptedModel } from "./scripted-model.ts";
import { NotObservable, TargetFailure } from "./target.ts";

export interface PiSessionOptions extends Panes {
  pi: Pi;
  scratch: Scratch;
  model: ScriptedModel;
  proof?: Proof;
  timeoutMs: number;
  args?: string[];
  env?: NodeJS.ProcessEnv;
  /** Has the paths that Pi looks for noted in its ledgers. */
  notesReads?: boolean;
}

export interface Waiting {
  /** Completes "waiting for …". */
  for: string;
  wait: Wait | (() => Wait);
  /** When the act began of which this is the outcome. */
  since: number;
  /** True while rolecall itself holds something up, and Pi is quiet only for that reason. */
  isHeld?: () => boolean;
}

const pollMs = 3;
const heartbeatPollMs = 25;
/** What is typed into a pane is out of sight until its program starts. */
const paneMs = 1500;
const maxNotices = 1000;
/** On Windows, the clocks of two processes may differ by one tick of the system's. */
const clockSkewMs = process.platform === "win32" ? 16 : 0;

/** One Pi process in RPC mode. Its settings must list the probe extension. */
export class PiSession extends EventEmitter<{
  record: [JsonObject];
  probeReply: [JsonObject];
  notice: [string];
  told: [told: Told, details: unknown];
}> {
  readonly process: LineProcess;
  readonly parent: Parent;
  readonly ledgers: Ledgers;
  readonly recorder: Recorder;
  /** Without it, or where it gives no answer, a dialog is cancelled. */
  answer?: (dialog: Dialog) => DialogValue | Promise<DialogValue>;
  private notices: string[] = [];
  private lastId = 0;
  private readonly proof?: Proof;
  private readonly timeoutMs: number;
  private readonly blindMs: number;

  constructor({
    pi,
    scratch,
    model,
    proof,
    timeoutMs,
    args = [],
    env,
    inTmux,
    inHerdr,
    notesReads = false,
  }: PiSessionOptions) {
    super();
    const ledgers = new Ledgers(scratch, notesReads);
    const usual = { ...piEnvironment(scratch, pi), ...(inHerdr && herdrStandIn(scratch)) };
    const tmux = new PrivateTmux(scratch, withOptionsOfBoth({ ...usual, ...ledgers.env }, env));
    const hasPanes = (inTmux || inHerdr) && !paneProblem("tmux");
    if (hasPanes) tmux.start({ inTmux, inHerdr });
    this.process = new LineProcess({
      label: "Pi",
      command: [...pi.command, "--mode", "rpc", "--no-context-files", ...args],
      cwd: scratch.cwd,
      env: tmux.env,
      timeoutMs,
      afterKill() {
        tmux.killAll();
        ledgers.killDetached();
      },
    });
    this.ledgers = ledgers;
    this.recorder = scratch.recorder;
    this.proof = proof;
    this.timeoutMs = timeoutMs;
    this.blindMs = hasPanes ? paneMs : 0;
    const record = (): void => ledgers.record();
    this.recorder.on("closing", record);
    void this.process.ended.then(() => this.recorder.off("closing", record)).then(record);
    this.parent = new Parent(this, model);
    this.process.on("stdout", (line) => this.receiveRecord(line));
    this.process.on("stderr", (line) => this.receiveErrorLine(line));
  }

  /** Waits until Pi has loaded its packages. An exit code of 0 alone would prove nothing. */
  async ready(): Promise<this> {
    await this.probe("hello", {}, "loading its packages");
    return this;
  }

  /** What Pi and its packages printed, notified or threw since the last call. */
  takeNotices(): string[] {
    return this.notices.splice(0);
  }

  /** The next record that matches. It has no deadline of its own: pass it to `process.within`. */
  nextRecord(matches: (record: JsonObject) => boolean): Promise<JsonObject> {
    return this.next("record", matches);
  }

  /** For what no single record announces. The usual deadline applies. */
  until<T>(doing: string, look: () => T | Promise<T>): Promise<NonNullable<T>> {
    const poll = async (): Promise<NonNullable<T>> => {
      for (; this.process.isRunning; await delay(pollMs)) {
        const found = await look();
        if (found) return found;
      }
      throw this.process.failure;
    };
    return this.process.within(doing, poll());
  }

  /** True once `isDone`, and false once Pi is quiet without that. Pi's own end is no error here. */
  async untilOrQuiet(
    isDone: () => unknown,
    { wait, since, isHeld, for: awaited }: Waiting,
  ): Promise<boolean> {
    const { recorder, ledgers } = this;
    const begun = Date.now();
    let heldAt = begun;
    for (; !isDone(); await this.nextSign()) {
      const now = Date.now();
      if (isHeld?.()) heldAt = now;
      if (now - Math.max(begun, recorder.lastSignAt) < heartbeatPollMs) continue;
      const processes = ledgers.running();
      const lastSignAt = Math.max(heldAt, recorder.lastSignAt);
      const chosen = typeof wait === "function" ? wait() : wait;
      const isBlind = chosen !== "refused" && now - lastSignAt < this.blindMs;
      const isOver =
        !isBlind &&
        isQuiet(
          { now, since: since - clockSkewMs, lastSignAt, lastExitAt: ledgers.lastExitAt, processes },
          chosen,
        ) &&
        !ledgers.hasThreadAtWork;
      if (!isOver && now - lastSignAt < this.timeoutMs && now - begun < 10 * this.timeoutMs) continue;
      // What a process sent before it came to rest may not have been read yet.
      await this.nextSign();
      if (isDone() || (isOver && recorder.lastSignAt > lastSignAt)) continue;
      recorder.add({ kind: "waited", for: awaited, until: isOver ? "quiet" : "deadline" });
      if (isOver) return false;
      throw new NotObservable(
        `Pi was still at work after ${this.timeoutMs / 1000} s of waiting for ${awaited}. A longer --timeout may show more.`,
      );
    }
    return true;
  }

  async request(command: JsonObject, doing: string): Promise<JsonObject> {
    const id = String(++this.lastId);
    const response = this.nextRecord((record) => record.type === "response" && record.id === id);
    // Pi is not quiet while rolecall is giving it something to do. Asking for its state is only a poll.
    const noteSign = (): unknown => command.type === "get_state" || this.recorder.noteSign();
    noteSign();
    this.process.send({ id, ...command });
    const { success, error, data } = await this.process.within(doing, response);
    noteSign();
    if (!success) throw new TargetFailure("reported-error", `Pi reported an error while ${doing}: ${error}`);
    return (data ?? {}) as JsonObject;
  }

  /** Types a message or a slash command. Tells whether a command took it. */
  async prompt(message: string, doing: string): Promise<{ handled: boolean }> {
    const { disposition } = await this.request(
      { type: "prompt", message, streamingBehavior: "followUp" },
      doing,
    );
    return { handled: disposition === "handled" };
  }

  /** False where an extension cancelled it. */
  async newSession(): Promise<boolean> {
    this.recorder.add({ kind: "user", act: "new-session" });
    const { cancelled } = await this.request({ type: "new_session" }, "starting a new session");
    return !cancelled;
  }

  /** Goes on in a copy of the session, which has another id. */
  async clone(): Promise<void> {
    this.recorder.add({ kind: "user", act: "clone" });
    await this.request({ type: "clone" }, "cloning its session");
  }

  async reload(): Promise<void> {
    this.recorder.add({ kind: "user", act: "reload" });
    await this.probe("reload", {}, "reloading its packages");
  }

  quit(signal?: NodeJS.Signals): Promise<void> {
    this.recorder.add({ kind: "user", act: signal ? `sends Pi ${signal}` : "quit" });
    return this.process.quit(signal);
  }

  probe<Name extends keyof ProbeCalls>(
    name: Name,
    input: ProbeInput<Name>,
    doing = `answering "${name}"`,
  ): Promise<ProbeOutput<Name>> {
    return this.proving(name, this.askProbe(name, input, doing));
  }

  /** For a step that a plain Pi can take too. Its failure stands only if the rig is known to manage that step. */
  async proving<T>(step: string, work: Promise<T>): Promise<T> {
    try {
      const result = await work;
      this.proof?.shown.add(step);
      return result;
    } catch (error) {
      if (error instanceof TargetFailure && !this.process.wasDismissed) await this.proof?.doubt(step);
      throw error;
    }
  }

  private async askProbe<Name extends keyof ProbeCalls>(
    name: Name,
    input: ProbeInput<Name>,
    doing: string,
  ): Promise<ProbeOutput<Name>> {
    const id = ++this.lastId;
    const reply = this.next("probeReply", (candidate) => candidate.id === id);
    await this.request(
      { type: "prompt", message: `/${probeCommand} ${JSON.stringify({ id, name, input })}` },
      doing,
    );
    const { output, error } = await this.process.within(doing, reply);
    if (error !== undefined)
      throw new TargetFailure("reported-error", `Pi reported an error while ${doing}: ${error}`);
    return output as ProbeOutput<Name>;
  }

  /** Settles at the next sign of life, or when the heartbeats are worth reading again. */
  private nextSign(): Promise<void> {
    return new Promise((resolve) => {
      const wake = (): void => {
        clearTimeout(timer);
        this.recorder.off("life", wake);
        setImmediate(resolve);
      };
      const timer = setTimeout(wake, heartbeatPollMs);
      this.recorder.on("life", wake);
    });
  }

  private next(event: "record" | "probeReply", matches: (value: JsonObject) => boolean): Promise<JsonObject> {
    return new Promise((resolve) => {
      const listener = (value: JsonObject): void => {
        if (!matches(value)) return;
        this.off(event, listener);
        resolve(value);
      };
      this.on(event, listener);
    });
  }

  private receiveRecord(line: string): void {
    const record = line.startsWith("{") ? parseObject(line) : undefined;
    if (!record) return;
    if (record.type === "extension_error")
      this.notice(`Error in ${record.extensionPath} on ${record.event}: ${record.error}`);
    if (record.type === "extension_ui_request") {
      if (record.method === "notify") this.notice(String(record.message));
      if (dialogMethods.some((method) => method === record.method)) void this.answerDialog(record);
    }
    this.emit("record", record);
  }

  /** An open dialog would block Pi. */
  private async answerDialog({ id, method, title, message = "", options }: JsonObject): Promise<void> {
    const value = await this.answer?.({
      method: String(method),
      text: `${title}\n${message}`.trim(),
      options: Array.isArray(options) ? options.map(String) : undefined,
    });
    const answer = method === "confirm" ? { confirmed: value === true } : { value };
    const isCancelled = value === undefined || value === false;
    this.process.send({ type: "extension_ui_response", id, ...(isCancelled ? { cancelled: true } : answer) });
  }

  private receiveErrorLine(line: string): void {
    const mark = line.indexOf(replyMark);
    const printed = mark === -1 ? line : line.slice(0, mark);
    if (printed) this.notice(printed);
    if (mark !== -1) this.emit("probeReply", parseObject(line.slice(mark + replyMark.length)) ?? {});
  }

  private notice(text: string): void {
    if (this.notices.length >= maxNotices) return;
    const plain = stripVTControlCharacters(text);
    this.notices.push(plain);
    this.recorder.add({ kind: "notice", text: plain });
    this.emit("notice", plain);
  }
}
