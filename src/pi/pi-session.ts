import { EventEmitter } from "node:events";
import { stripVTControlCharacters } from "node:util";
import { type JsonObject, parseObject } from "../json.ts";
import type { Pi } from "./find-pi.ts";
import {
  type ProbeCalls,
  type ProbeInput,
  type ProbeOutput,
  probeCommand,
  replyMark,
} from "./inside/probe-protocol.ts";
import { LineProcess } from "./line-process.ts";
import { detachedLedger, piEnvironment } from "./pi-environment.ts";
import { PrivateTmux } from "./private-tmux.ts";
import type { Scratch } from "./scratch.ts";
import { TargetFailure } from "./target.ts";

export interface PiSessionOptions {
  pi: Pi;
  scratch: Scratch;
  timeoutMs: number;
  args?: string[];
  env?: NodeJS.ProcessEnv;
  /** Gives Pi a tmux server that ends with it. */
  inTmux?: boolean;
}

const dialogs = ["select", "confirm", "input", "editor"];
const reloadingCalls: (keyof ProbeCalls)[] = ["reload", "discoverDuringShutdown"];
const maxNotices = 1000;

/** One Pi process in RPC mode. Its settings must list the probe extension. */
export class PiSession extends EventEmitter<{ record: [JsonObject]; probeReply: [JsonObject] }> {
  readonly process: LineProcess;
  /** Set while the parent is held in a turn, which must end before anything but a probe call. */
  endOpenTurn?: () => Promise<void>;
  /** Picks one of a dialog's choices. Without it, or where it picks none, the dialog is cancelled. */
  choose?: (options: string[]) => string | undefined;
  /** How many chained tool calls the current session has had. */
  chainedCalls = 0;
  private notices: string[] = [];
  private lastId = 0;

  constructor({ pi, scratch, timeoutMs, args = [], env, inTmux }: PiSessionOptions) {
    super();
    const detached = detachedLedger(scratch);
    const tmux = new PrivateTmux(scratch, { ...piEnvironment(scratch, pi), ...detached.env, ...env });
    if (inTmux) tmux.start();
    this.process = new LineProcess({
      label: "Pi",
      command: [...pi.command, "--mode", "rpc", "--no-context-files", ...args],
      cwd: scratch.cwd,
      env: tmux.env,
      timeoutMs,
      afterKill() {
        tmux.killAll();
        detached.killAll();
      },
    });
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

  async becomeIdle(): Promise<void> {
    const { endOpenTurn } = this;
    this.endOpenTurn = undefined;
    await endOpenTurn?.();
  }

  async request(command: JsonObject, doing: string): Promise<JsonObject> {
    await this.becomeIdle();
    return this.exchange(command, doing);
  }

  private async exchange(command: JsonObject, doing: string): Promise<JsonObject> {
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

  async newSession(): Promise<void> {
    this.chainedCalls = 0;
    await this.request({ type: "new_session" }, "starting a new session");
  }

  async probe<Name extends keyof ProbeCalls>(
    name: Name,
    input: ProbeInput<Name>,
    doing = `answering "${name}"`,
  ): Promise<ProbeOutput<Name>> {
    const id = ++this.lastId;
    const reply = this.next("probeReply", (candidate) => candidate.id === id);
    if (reloadingCalls.includes(name)) await this.becomeIdle();
    await this.exchange(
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
      // Nobody is there to answer, and an open dialog would block Pi.
      if (dialogs.includes(String(record.method))) {
        const value = Array.isArray(record.options) ? this.choose?.(record.options.map(String)) : undefined;
        const answer = value === undefined ? { cancelled: true } : { value };
        this.process.send({ type: "extension_ui_response", id: record.id, ...answer });
      }
    }
    this.emit("record", record);
  }

  private receiveErrorLine(line: string): void {
    const mark = line.indexOf(replyMark);
    const printed = mark === -1 ? line : line.slice(0, mark);
    if (printed) this.notice(printed);
    if (mark !== -1) this.emit("probeReply", parseObject(line.slice(mark + replyMark.length)) ?? {});
  }

  private notice(text: string): void {
    if (this.notices.length < maxNotices) this.notices.push(stripVTControlCharacters(text));
  }
}
