import { isObject } from "../../json.ts";
import { textOf } from "../message-text.ts";

export interface ToolResult {
  text: string;
  details: unknown;
  /** The whole result, for what a tool returns beside its text and details. */
  raw: unknown;
  isError: boolean;
}

export function toToolResult({ result, isError }: { result?: unknown; isError?: unknown }): ToolResult {
  const { content, details } = isObject(result) ? result : {};
  return { text: textOf(content), details, raw: result ?? {}, isError: isError === true };
}
