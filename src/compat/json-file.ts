import { readFileSync } from "node:fs";
import type { JSONPath } from "jsonc-parser";
import { readJsonText } from "../check/json-text.ts";
import { messageOf } from "../errors.ts";
import { type Position, positionAt } from "../formats/position.ts";
import { readText } from "../formats/read-text.ts";
import { type JsonObject, parseObject } from "../json.ts";

export interface JsonFile {
  value?: JsonObject;
  problem?: { message: string; position?: Position };
  positionOf(path: JSONPath): Position;
}

/** Reads a file as Pi and its hosts do: strict JSON in UTF-8. An empty file is no problem, and has no value. */
export function readJsonFile(file: string): JsonFile {
  const top = (): Position => ({ line: 1, column: 1 });
  let text: string;
  try {
    text = readText(file);
    if (readFileSync(file).includes(0))
      return { problem: { message: `${file} is saved as UTF-16. Save it as UTF-8.` }, positionOf: top };
  } catch (error) {
    return { problem: { message: messageOf(error) }, positionOf: top };
  }
  if (text === "") return { positionOf: top };

  const value = parseObject(text);
  const { error, spanAt } = readJsonText(text);
  const message = error
    ? `It is not valid JSON (${error.problem}); comments and trailing commas are not allowed.`
    : "It must hold one JSON object.";
  return {
    value,
    problem: value ? undefined : { message, position: positionAt(text, error?.start ?? 0) },
    positionOf: (path) => positionAt(text, spanAt(path).start),
  };
}
