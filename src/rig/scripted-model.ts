import { once } from "node:events";
import { createServer, type IncomingMessage, type Server, type ServerResponse } from "node:http";
import type { AddressInfo } from "node:net";
import { json } from "node:stream/consumers";
import { groupBy } from "../base/group-by.ts";
import type { JsonObject } from "../base/json.ts";
import { parentHeader, pidHeader, startedHeader } from "./inside/probe-protocol.ts";
import {
  anthropic,
  type Ending,
  openAi,
  type Protocol,
  type Question,
  type ToolCall,
} from "./model-protocols.ts";

export const scriptedProvider = "rolecall";
export const scriptedModelIds = ["scripted", "other", "blocks"] as const;
export const defaultModel = `${scriptedProvider}/${scriptedModelIds[0]}`;

type NewToolCall = Omit<ToolCall, "id"> & { id?: string };

export interface ModelReply extends Ending {
  /** Several texts are several blocks, on the model `blocks`. */
  text?: string | string[];
  toolCall?: NewToolCall | NewToolCall[];
  /** The HTTP status of an `error` that comes before any text. */
  status?: number;
}

export interface ModelRequest extends Question {
  /** The tools that Pi offered, which is what the agent can really call. */
  tools: string[];
  /** The asking process, if it is a Node program. */
  pid?: number;
  /** When that process started, in milliseconds since the epoch. */
  startedAt?: number;
  /** Settles when the request is answered, or dropped by an agent that was stopped. */
  closed: Promise<void>;
  reply(reply: ModelReply): void;
}

export interface ModelChoices {
  /** It may name a variable. */
  apiKey?: string;
  /** There is also a provider that has no key. */
  hasLockedProvider?: boolean;
  /** As `provider/id`. Every model then has the highest thinking levels too. */
  moreModels?: string[];
}

export const acknowledge = (request: ModelRequest): void => request.reply({ text: "Noted." });

/** A model on loopback. Pi finds it through models.json, so it also reaches children that load no extensions. */
export class ScriptedModel {
  onParent: (request: ModelRequest) => void = acknowledge;
  onChild: (request: ModelRequest) => void = acknowledge;
  private readonly server: Server;
  private toolCalls = 0;

  private constructor() {
    this.server = createServer({ requestTimeout: 0, keepAliveTimeout: 0 }, (request, response) => {
      this.receive(request, response).catch(() => response.destroy());
    }).unref();
    // A request that nobody answers must not keep a test's process alive.
    this.server.on("connection", (socket) => socket.unref());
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
  configuration({ apiKey = "none", hasLockedProvider, moreModels }: ModelChoices = {}): object {
    const { origin } = new URL(this.baseUrl);
    const modelOf = (id: string): object => ({
      id,
      contextWindow: 1e9,
      ...(id === "blocks" ? { api: "anthropic-messages", baseUrl: origin } : { reasoning: true }),
      ...(moreModels && { thinkingLevelMap: { xhigh: "xhigh", max: "max" } }),
    });
    const all = [...scriptedModelIds.map((id) => `${scriptedProvider}/${id}`), ...(moreModels ?? [])];
    const headers = { [pidHeader]: "$ROLECALL_PID", [startedHeader]: "$ROLECALL_STARTED" };
    const providers = [...groupBy(all, (name) => name.replace(/\/.*/, ""))].map(([provider, names]) => [
      provider,
      {
        // The path tells which provider was asked.
        baseUrl: provider === scriptedProvider ? this.baseUrl : `${origin}/${provider}/v1`,
        api: "openai-completions",
        apiKey,
        headers,
        models: names.map((name) => modelOf(name.slice(provider.length + 1))),
      },
    ]);
    return {
      providers: {
        ...Object.fromEntries(providers),
        ...(hasLockedProvider && {
          locked: {
            baseUrl: this.baseUrl,
            api: "openai-completions",
            apiKey: "$NO_SUCH_KEY",
            models: [{ id: "guest" }],
          },
        }),
      },
    };
  }

  close(): void {
    this.server.close();
    this.server.closeAllConnections();
  }

  private async receive(request: IncomingMessage, response: ServerResponse): Promise<void> {
    const closed = new Promise<void>((resolve) => response.on("close", resolve));
    const protocol = request.url?.includes("/messages") ? anthropic : openAi;
    const question = protocol.read((await json(request)) as JsonObject);
    const handle = request.headers[parentHeader] ? this.onParent : this.onChild;
    handle({
      ...question,
      model: `${/^\/([^/]+\/)v1\//.exec(request.url ?? "")?.[1] ?? ""}${question.model}`,
      tools: question.definitions.map(({ name }) => name),
      pid: Number(request.headers[pidHeader]) || undefined,
      startedAt: Number(request.headers[startedHeader]) || undefined,
      closed,
      reply: (reply) => this.send(response, protocol, reply),
    });
  }

  private send(response: ServerResponse, protocol: Protocol, reply: ModelReply): void {
    const { text, toolCall, error, status = 400 } = reply;
    if (response.headersSent) return;
    if (error && text === undefined) {
      response.writeHead(status, { "content-type": "application/json" });
      response.end(JSON.stringify({ error: { message: error } }));
      return;
    }
    const calls = [toolCall ?? []].flat().map((call) => ({ id: `call_${++this.toolCalls}`, ...call }));
    const events = protocol.events([text ?? []].flat(), calls, reply);
    response.writeHead(200, { "content-type": "text/event-stream" });
    response.end(events.map((event) => `${event}\n\n`).join(""));
  }
}
