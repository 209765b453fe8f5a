import type { JSONPath } from "jsonc-parser";
import { jsonSource, piParse } from "../../base/diagnostics/json-source.ts";
import { readSource } from "../../base/diagnostics/source.ts";
import { locator, type Position } from "../../base/formats/position.ts";
import { type JsonObject, parseSavedObject } from "../../base/json.ts";

export interface JsonFile {
  value?: JsonObject;
  problem?: { message: string; hint?: string; position: Position };
  positionOf(path: JSONPath): Position;
}

/** Reads a file as Pi does. An empty file is no problem, and has no value. */
export function readJsonFile(file: string): JsonFile {
  const source = readSource(file);
  const { text, refusal, spanAt } = jsonSource(source);
  const value = parseSavedObject(text);
  const positionOf = (path: JSONPath): Position => locator(text)(spanAt(path).start);
  if (value || source.text === "") return { value, positionOf };
  const {
    cause = "It must hold one JSON object.",
    hint,
    start = 0,
  } = refusal(piParse, "config-invalid") ?? {};
  return { problem: { message: cause, hint, position: locator(text)(start) }, positionOf };
}
