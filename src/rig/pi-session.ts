import { EventEmitter } from "node:events";
import { setTimeout as delay } from "node:timers/promises";
import { stripVTControlCharacters } from "node:util";
import { type JsonObject, parseObject } from "../base/json.ts";
import { type Dialog, dialogMethods } from "./dialogs.ts";
import type { Pi } from "./find-pi.ts";
import {
  type ProbeCalls,
  type ProbeInput,
  type ProbeOutput,
  probeCommand,
  replyMark,
} from "./inside/probe-protocol.ts";
import { Ledgers } from "./ledgers.ts";
import { LineProcess } from "./line-process.ts";
import { Parent } from "./parent.ts";
import { piEnvironment } from "./pi-environment.ts";
import { PrivateTmux } from "./private-tmux.ts";
import type { Scratch } from "./scratch.ts";
import type { ScriptedModel } from "./scripted-model.ts";
import { TargetFailure } from "./target.ts";

export interface PiSessionOptions {
  pi: Pi;
  scratch: Scratch;
  model: ScriptedModel;
  timeoutMs: number;
  args?: string[];
  env?: NodeJS.ProcessEnv;
  /** Gives Pi a tmux server that ends with it. */
  inTmux?: boolean;
  /** Has the paths that Pi looks for noted in its ledgers. */
  notesReads?: boolean;
}

const pollMs = 3;
const maxNotices = 1000;

/** One Pi process in RPC mode. Its settings must list the probe extension. */
export class PiSession extends EventEmitter<{
  record: [JsonObject];
  probeReply: [JsonObject];
  notice: [string];
}> {
  readonly process: LineProcess;
  readonly parent: Parent;
  readonly ledgers: Ledgers;
  /** Without it, or where it gives no answer, a dialog is cancelled. */
  answer?: (dialog: Dialog) => string | boolean | undefined;
  private notices: string[] = [];
  private lastId = 0;

  constructor({
    pi,
    scratch,
    model,
    timeoutMs,
    args = [],
    env,
    inTmux,
    notesReads = false,
  }: PiSessionOptions) {
    super();
    const ledgers = new Ledgers(scratch, notesReads);
    const tmux = new PrivateTmux(scratch, { ...piEnvironment(scratch, pi), ...ledgers.env, ...env });
    if (inTmux) tmux.start();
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

  async request(command: JsonObject, doing: string): Promise<JsonObject> {
    const id = String(++this.lastId);
    const response = this.nextRecord((record) => record.type === "response" && record.id === id);
    this.process.send({ id, ...command });
    const { success, error, data } = await this.process.within(doing, response);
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
    const { cancelled } = await this.request({ type: "new_session" }, "starting a new session");
    return !cancelled;
  }

  async probe<Name extends keyof ProbeCalls>(
    name: Name,
    input: ProbeInput<Name>,
    doing = `answering "${name}"`,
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
      if (dialogMethods.some((method) => method === record.method)) this.answerDialog(record);
    }
    this.emit("record", record);
  }

  /** An open dialog would block Pi. */
  private answerDialog({ id, method, title, message = "", options }: JsonObject): void {
    const value = this.answer?.({
      method: String(method),
      text: `${title}\n${message}`.trim(),
      options: Array.isArray(options) ? options.map(String) : undefined,
    });
    const answer = method === "confirm" ? { confirmed: value === true } : { value };
    this.process.send({ type: "extension_ui_response", id, ...(value ? answer : { cancelled: true }) });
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
    this.emit("notice", plain);
  }
}
