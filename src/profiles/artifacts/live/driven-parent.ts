import { setTimeout as delay } from "node:timers/promises";
import type { LiveHost } from "../../../host/live-host.ts";
import { isObject, type JsonObject } from "../../../json.ts";
import type { ToolResult } from "../../../pi/calls/tool-result.ts";
import { textOf } from "../../../pi/message-text.ts";
import type { PiSession } from "../../../pi/pi-session.ts";
import type { ModelRequest } from "../../../pi/scripted-model.ts";

let calls = 0;

/** The parent of one case: a saved session whose turn can be kept open across several tool calls. */
export class DrivenParent {
  /** The session that the case began in. */
  first = { sessionId: "", sessionFile: "" };
  private readonly live: LiveHost;
  private process?: PiSession;
  /** While the parent is busy: the request that its model has not answered yet. */
  private held?: ModelRequest;

  constructor(live: LiveHost) {
    this.live = live;
  }

  async open(): Promise<void> {
    this.process = await this.live.session();
    await this.process.newSession();
    // Pi saves a session only once it has a conversation.
    await this.startTurn();
    await this.endTurn();
    const { sessionId, sessionFile } = await this.process.request(
      { type: "get_state" },
      "naming its session",
    );
    this.first = { sessionId: String(sessionId), sessionFile: String(sessionFile) };
    this.process.takeNotices();
  }

  /** After a restart, Pi goes back to the case's session as a user would. */
  async session(): Promise<PiSession> {
    const session = await this.live.session();
    if (session === this.process) return session;
    this.process = session;
    this.held = undefined;
    await session.probe("hello", {});
    await this.resumeFirst();
    return session;
  }

  async resumeFirst(): Promise<void> {
    const session = await this.session();
    await session.request(
      { type: "switch_session", sessionPath: this.first.sessionFile },
      "resuming a session",
    );
    await session.probe("hello", {});
  }

  async startTurn(): Promise<void> {
    const session = await this.session();
    if (this.held) return;
    await session.probe("hello", {});
    await this.untilIdle();
    const request = this.nextRequest();
    await session.prompt("Go on.", "starting a turn");
    this.held = await session.process.within("starting a turn", request);
  }

  async endTurn(): Promise<void> {
    this.held?.reply({ text: "Done." });
    this.held = undefined;
    await this.untilIdle();
  }

  /** A busy parent stays busy; an idle one takes a turn for the call. */
  async call(name: string, args: object): Promise<ToolResult> {
    const session = await this.session();
    const wasBusy = this.held !== undefined;
    await session.probe("activateTool", { name });
    await this.startTurn();
    const id = `rolecall_artifacts_${++calls}`;
    const ended = session.nextRecord(
      (record) => record.type === "tool_execution_end" && record.toolCallId === id,
    );
    const request = this.nextRequest();
    this.held?.reply({ toolCall: { id, name, arguments: args } });
    const [end, next] = await session.process.within(
      `running the tool ${name}`,
      Promise.all([ended, request]),
    );
    this.held = next;
    if (!wasBusy) await this.endTurn();
    const raw = isObject(end.result) ? end.result : {};
    return { text: textOf(raw.content), details: raw.details, raw, isError: end.isError === true };
  }

  /** Returns at once while the case keeps the parent busy. */
  async untilIdle(): Promise<void> {
    const session = await this.session();
    await this.until("finishing its turn", async () => {
      if (this.held) return true;
      const { isStreaming, pendingMessageCount } = await session.request(
        { type: "get_state" },
        "finishing its turn",
      );
      return !isStreaming && !pendingMessageCount;
    });
  }

  /** For what no record announces, such as a row in a file. The usual deadline applies. */
  async until(doing: string, isDone: () => boolean | Promise<boolean>): Promise<void> {
    const { process } = await this.session();
    const wait = async (): Promise<void> => {
      while (process.isRunning && !(await isDone())) await delay(5);
    };
    await process.within(doing, wait());
  }

  async entries(): Promise<JsonObject[]> {
    const { entries } = await (await this.session()).request({ type: "get_entries" }, "listing its entries");
    return Array.isArray(entries) ? entries : [];
  }

  private nextRequest(): Promise<ModelRequest> {
    const { model } = this.live.setup;
    const { onParent } = model;
    return new Promise((resolve) => {
      model.onParent = (request) => {
        model.onParent = onParent;
        resolve(request);
      };
    });
  }
}
