import { isObject, type JsonObject } from "../base/json.ts";
import { textOf } from "./message-text.ts";
import type { PiSession } from "./pi-session.ts";
import { acknowledge, type ModelRequest, type ScriptedModel } from "./scripted-model.ts";

export interface ToolResult {
  text: string;
  details: unknown;
  /** The whole result, for what a tool returns beside its text and details. */
  raw: unknown;
  isError: boolean;
}

export interface Call {
  tool: string;
  arguments?: object;
}

/** A tool's result or an extension's message, as the parent's model gets it. */
export interface Told {
  text: string;
  isError: boolean;
  /** The tool whose result it is. */
  tool?: string;
}

const ownPrompt = "Go on.";
let calls = 0;

/** The session that rolecall drives. Its model calls tools as a real one would, through Pi's validation and hooks. */
export class Parent {
  readonly told: Told[] = [];
  lastRequest?: ModelRequest;
  isBusy = false;
  private readonly session: PiSession;
  private readonly model: ScriptedModel;
  /** The request that its model has not answered yet, which keeps the turn open. */
  private held?: ModelRequest;
  private isHolding = false;
  /** Why its last message broke off. */
  private modelError?: unknown;

  constructor(session: PiSession, model: ScriptedModel) {
    this.session = session;
    this.model = model;
    session.on("record", (record) => this.observe(record));
    this.listen();
  }

  /** Starts a turn and keeps it open until `endTurn`. Returns what the model is asked, with these tools too. */
  async startTurn(inactive: string[] = []): Promise<ModelRequest> {
    const { session } = this;
    if (this.held) return this.held;
    session.recorder.noteSign();
    await this.untilIdle();
    // Any call of the probe also marks this session's requests as the parent's.
    await session.probe("activateTools", { names: inactive });
    this.listen();
    this.isHolding = true;
    return session.proving("turn", this.untilAsked());
  }

  async endTurn(): Promise<void> {
    this.release();
    await this.untilIdle();
  }

  /** Takes a turn in which the model only listens, and returns what it was asked. */
  async listenOnce(): Promise<ModelRequest> {
    const request = await this.startTurn();
    await this.endTurn();
    return request;
  }

  /** A parent in an open turn stays in it; an idle one takes a turn for the call. */
  async call(tool: string, args: object = {}): Promise<ToolResult> {
    const wasOpen = this.held !== undefined;
    const [result] = await this.send([{ tool, arguments: args }]);
    if (!wasOpen) await this.endTurn();
    return result as ToolResult;
  }

  /** Makes these calls in one message of the model, and leaves the turn open. */
  async send(all: Call[]): Promise<ToolResult[]> {
    const { session } = this;
    const missing = all.filter(({ tool }) => !this.held?.tools.includes(tool));
    if (missing.length > 0 && this.held) await this.endTurn();
    // A host may keep a tool inactive until the model searches for it.
    const request = await this.startTurn(missing.map(({ tool }) => tool));

    const toolCall = all.map(({ tool, arguments: args = {} }) => ({
      id: `rolecall_${++calls}`,
      name: tool,
      arguments: args,
    }));
    const ends = toolCall.map(({ id }) =>
      session.nextRecord(({ type, toolCallId }) => type === "tool_execution_end" && toolCallId === id),
    );
    this.held = undefined;
    for (const { name: tool, arguments: args } of toolCall)
      session.recorder.add({ kind: "call", tool, arguments: args });
    request.reply({ toolCall });
    const doing = `running the tool ${all[0]?.tool}`;
    const ended = session.process.within(doing, Promise.all(ends));
    // Others watch for the end of a call, so it is not held up. The set-up tells a failed proof when it closes.
    session.proving("call", ended).catch(() => {});
    const results = (await ended).map(toToolResult);
    // A tool can end the turn itself, and then no request follows.
    await session.until(doing, () => this.held || !this.isBusy);
    this.isHolding = this.held !== undefined;
    return results;
  }

  /** As the user's Escape. */
  async abort(): Promise<void> {
    this.release();
    this.session.recorder.add({ kind: "user", act: "abort" });
    await this.session.request({ type: "abort" }, "aborting a turn");
  }

  /** Returns at once while a turn is kept open. */
  async untilIdle(): Promise<void> {
    const doing = "finishing its turn";
    // A turn that a change of session cuts short announces no end, so after a while Pi is asked.
    const askFrom = Date.now() + 1000;
    await this.session.until(doing, async () => {
      if (this.held || (this.isBusy && Date.now() < askFrom)) return this.held;
      const { isStreaming } = await this.session.request({ type: "get_state" }, doing);
      return !isStreaming;
    });
  }

  /** Lets the turn end, without waiting for that. */
  release(): void {
    this.isHolding = false;
    this.held?.reply({ text: "Noted." });
    this.held = undefined;
  }

  private async untilAsked(): Promise<ModelRequest> {
    const { session } = this;
    this.modelError = undefined;
    await session.prompt(ownPrompt, "starting a turn");
    return session.until("starting a turn", () => {
      if (this.modelError && !this.isBusy && !this.lastRequest)
        session.process.fail("reported-error", `Pi did not reach the scripted model: ${this.modelError}`);
      return this.held;
    });
  }

  private listen(): void {
    this.model.onParent = (request) => {
      this.lastRequest = request;
      if (this.isHolding) this.session.recorder.noteSign();
      if (!this.isHolding) return acknowledge(request);
      this.held = request;
      void request.closed.then(() => {
        if (this.held === request) this.held = undefined;
      });
    };
  }

  private observe({ type, message }: JsonObject): void {
    if (type === "agent_start" || type === "agent_settled") this.isBusy = type === "agent_start";
    if (type !== "message_end" || !isObject(message)) return;
    if (message.role === "assistant") this.modelError = message.errorMessage;
    const text = textOf(message.content);
    if (message.role === "toolResult")
      this.tell({ text, isError: message.isError === true, tool: String(message.toolName) }, message);
    if (message.role === "custom" || (message.role === "user" && text !== ownPrompt))
      this.tell({ text, isError: false }, message);
  }

  private tell(told: Told, { details }: JsonObject): void {
    this.told.push(told);
    this.session.recorder.add({ kind: "told", ...told });
    this.session.emit("told", told, details);
  }
}

function toToolResult({ result, isError }: JsonObject): ToolResult {
  const { content, details } = isObject(result) ? result : {};
  return { text: textOf(content), details, raw: result ?? {}, isError: isError === true };
}
