// The two wire formats of the scripted model. Only Anthropic's can carry several text blocks in one message.
import { isObject, type JsonObject, objectsIn } from "../base/json.ts";
import { abortChunk } from "./inside/probe-protocol.ts";
import { textOf } from "./message-text.ts";

export interface ToolCall {
  id: string;
  name: string;
  arguments: object;
}

export interface Message {
  role: string;
  text: string;
}

export interface ToolDefinition {
  name: string;
  description: string;
  parameters: JsonObject;
}

export interface Question {
  model: string;
  /** Absent where thinking is off. */
  thinking?: string;
  definitions: ToolDefinition[];
  messages: Message[];
}

/** How an answer ends. With `error`, it breaks off after the text. */
export interface Ending {
  error?: string;
  /** Default: `toolUse` after a tool call, and else `stop`. */
  stopReason?: "stop" | "length" | "toolUse" | "aborted";
  /** Tokens. */
  usage?: { input?: number; output?: number };
}

export interface Protocol {
  read(body: JsonObject): Question;
  /** The events of one streamed answer. */
  events(texts: string[], calls: ToolCall[], ending: Ending): string[];
}

const definition = ({ name, description = "" }: JsonObject, parameters: unknown): ToolDefinition => ({
  name: String(name),
  description: String(description),
  parameters: isObject(parameters) ? parameters : {},
});

const usualStop = (calls: ToolCall[]): "toolUse" | "stop" => (calls.length > 0 ? "toolUse" : "stop");

export const openAi: Protocol = {
  read: ({ model, reasoning_effort: effort, tools, messages }) => ({
    model: String(model),
    thinking: typeof effort === "string" ? effort : undefined,
    definitions: objectsIn(objectsIn(tools).map((tool) => tool.function)).map((each) =>
      definition(each, each.parameters),
    ),
    messages: objectsIn(messages).map(({ role, content }) => ({
      role: role === "developer" ? "system" : String(role),
      text: textOf(content),
    })),
  }),
  events(texts, calls, { error, stopReason = usualStop(calls), usage }) {
    const toolCalls = calls.map(({ id, name, arguments: args }, index) => ({
      index,
      id,
      type: "function",
      function: { name, arguments: JSON.stringify(args) },
    }));
    const delta = { role: "assistant", content: texts.join(""), tool_calls: toolCalls };
    const reason = stopReason === "toolUse" ? "tool_calls" : stopReason;
    const ending = error
      ? { error: { message: error } }
      : { choices: [{ index: 0, delta: {}, finish_reason: reason }] };
    const tokens = usage && { prompt_tokens: usage.input, completion_tokens: usage.output };
    return [
      JSON.stringify({ choices: [{ index: 0, delta }], usage: tokens }),
      stopReason === "aborted" ? abortChunk : JSON.stringify(ending),
      "[DONE]",
    ].map((data) => `data: ${data}`);
  },
};

export const anthropic: Protocol = {
  read: ({ model, system, tools, messages }) => ({
    model: String(model),
    definitions: objectsIn(tools).map((each) => definition(each, each.input_schema)),
    messages: [
      { role: "system", text: textOf(system) },
      ...objectsIn(messages).flatMap(({ role, content }) => {
        const results = objectsIn(content).filter(({ type }) => type === "tool_result");
        const text = textOf(content);
        return [
          ...results.map((result) => ({ role: "tool", text: textOf(result.content) })),
          ...(text === "" && results.length > 0 ? [] : [{ role: String(role), text }]),
        ];
      }),
    ],
  }),
  events(texts, calls, { error, stopReason = usualStop(calls), usage: { input = 0, output = 0 } = {} }) {
    const usage = { input_tokens: input, output_tokens: output };
    const reasons = { stop: "end_turn", length: "max_tokens", toolUse: "tool_use", aborted: undefined };
    const blocks = [
      ...texts.map((text) => [
        { type: "text", text: "" },
        { type: "text_delta", text },
      ]),
      ...calls.map(({ id, name, arguments: args }) => [
        { type: "tool_use", id, name, input: {} },
        { type: "input_json_delta", partial_json: JSON.stringify(args) },
      ]),
    ];
    const ending = error
      ? [{ type: "error", error: { type: "api_error", message: error } }]
      : [
          {
            type: "message_delta",
            delta: { stop_reason: reasons[stopReason] },
            usage,
          },
          { type: "message_stop" },
        ];
    return [
      { type: "message_start", message: { id: "message", role: "assistant", content: [], usage } },
      ...blocks.flatMap(([block, delta], index) => [
        { type: "content_block_start", index, content_block: block },
        { type: "content_block_delta", index, delta },
        { type: "content_block_stop", index },
      ]),
      ...ending,
    ].map((event) => {
      const aborts = stopReason === "aborted" && event.type === "message_delta";
      return `event: ${event.type}\ndata: ${aborts ? abortChunk : JSON.stringify(event)}`;
    });
  },
};
