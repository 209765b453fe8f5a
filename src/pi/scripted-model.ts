import { once } from "node:events";
import { createServer, type IncomingMessage, type Server, type ServerResponse } from "node:http";
import type { AddressInfo } from "node:net";
import { json } from "node:stream/consumers";
import { parentHeader, pidHeader, startedHeader } from "./inside/probe-protocol.ts";
import { textOf } from "./message-text.ts";

export const scriptedProvider = "rolecall";
export const scriptedModelIds = ["scripted", "other"] as const;

export interface ToolCall {
  id?: string;
  name: string;
  arguments: object;
}

/** An `error` after `text` is a provider that fails part-way through its answer. */
export interface ModelReply {
  text?: string;
  toolCall?: ToolCall;
  error?: string;
}

export interface ModelRequest {
  model: string;
  /** The tools that Pi offered, which is what the agent can really call. */
  tools: string[];
  messages: { role: string; text: string }[];
  /** The asking process, if it is a Node program. */
  pid?: number;
  /** When that process started, in milliseconds since the epoch. */
  startedAt?: number;
  /** Settles when the request is answered, or dropped by an agent that was stopped. */
  closed: Promise<void>;
  reply(reply: ModelReply): void;
}

interface ChatRequest {
  model: string;
  tools?: { function: { name: string } }[];
  messages: { role: string; content: unknown }[];
}

const acknowledge = (request: ModelRequest): void => request.reply({ text: "Noted." });

/**
 * A model on loopback that speaks OpenAI's chat protocol. Pi finds it through models.json,
 * so it also reaches children that load no extensions.
 */
export class ScriptedModel {
  onParent: (request: ModelRequest) => void = acknowledge;
  onChild: (request: ModelRequest) => void = acknowledge;
  private readonly server: Server;
  private toolCalls = 0;

  private constructor() {
    this.server = createServer({ requestTimeout: 0, keepAliveTimeout: 0 }, (request, response) => {
      this.receive(request, response).catch(() => response.destroy());
    }).unref();
  }

  static async start(): Promise<ScriptedModel> {
    const model = new ScriptedModel();
    await once(model.server.listen(0, "127.0.0.1"), "listening");
    return model;
  }

  get baseUrl(): string {
    return `http://127.0.0.1:${(this.server.address() as AddressInfo).port}/v1`;
  }

  /** The contents of Pi's models.json. */
  get configuration(): object {
    const models = scriptedModelIds.map((id) => ({ id, contextWindow: 1e9 }));
    const headers = { [pidHeader]: "$ROLECALL_PID", [startedHeader]: "$ROLECALL_STARTED" };
    return {
      providers: {
        [scriptedProvider]: {
          baseUrl: this.baseUrl,
          api: "openai-completions",
          apiKey: "none",
          headers,
          models,
        },
      },
    };
  }

  /** From now on, every request gets a plain acknowledgement. */
  forgetScripts(): void {
    this.onParent = acknowledge;
    this.onChild = acknowledge;
  }

  close(): void {
    this.server.close();
    this.server.closeAllConnections();
  }

  private async receive(request: IncomingMessage, response: ServerResponse): Promise<void> {
    const closed = new Promise<void>((resolve) => response.on("close", resolve));
    const body = (await json(request)) as ChatRequest;
    const handle = request.headers[parentHeader] ? this.onParent : this.onChild;
    handle({
      model: body.model,
      tools: (body.tools ?? []).map((tool) => tool.function.name),
      messages: body.messages.map(({ role, content }) => ({ role, text: textOf(content) })),
      pid: Number(request.headers[pidHeader]) || undefined,
      startedAt: Number(request.headers[startedHeader]) || undefined,
      closed,
      reply: (reply) => this.send(response, reply),
    });
  }

  private send(response: ServerResponse, { text, toolCall, error }: ModelReply): void {
    const call = toolCall && {
      index: 0,
      id: toolCall.id ?? `call_${++this.toolCalls}`,
      type: "function",
      function: { name: toolCall.name, arguments: JSON.stringify(toolCall.arguments) },
    };
    const content = {
      choices: [{ index: 0, delta: { role: "assistant", content: text, tool_calls: call && [call] } }],
    };
    const ending = error
      ? { error: { message: error } }
      : { choices: [{ index: 0, delta: {}, finish_reason: call ? "tool_calls" : "stop" }] };
    const events = [JSON.stringify(content), JSON.stringify(ending), "[DONE]"];
    response.writeHead(200, { "content-type": "text/event-stream" });
    response.end(events.map((event) => `data: ${event}\n\n`).join(""));
  }
}
