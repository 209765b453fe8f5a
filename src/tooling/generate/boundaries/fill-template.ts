import jsonpointer from "jsonpointer";
import { isObject, type JsonObject } from "../../../base/json.ts";
import type { Edge, Path } from "./edges.ts";

export const pointerOf = (path: Path): string => `/${path.join("/")}`;

export const keyOf = ({ path }: Edge): string => String(path.findLast((step) => typeof step === "string"));

export function changedAt(valid: JsonObject, { path, value }: Edge): JsonObject {
  const changed: JsonObject = JSON.parse(JSON.stringify(valid));
  jsonpointer.set(changed, pointerOf(path), value);
  return changed;
}

/** A template's scenario with the placeholders spelt out for one edge. */
export function fillTemplate(scenario: JsonObject, valid: JsonObject, edge: Edge): JsonObject {
  const { path, value } = edge;
  const isMissing = value === undefined;
  const wholeValues = new Map<unknown, unknown>([
    ["$valid", valid],
    ["$changed", changedAt(valid, edge)],
    ["$value", value ?? null],
    ["$set", isMissing ? {} : { [pointerOf(path)]: value }],
    ["$remove", isMissing ? [pointerOf(path)] : []],
    ["$omit", isMissing && path.length === 1 ? path : []],
  ]);
  const texts: Record<string, string> = {
    $key: keyOf(edge),
    $path: path.join("."),
    $field: path.join(".").replace(/\.(\d+)/g, "[$1]"),
    $json: JSON.stringify(value ?? null),
  };
  const inText = (text: string): string => text.replace(/\$[a-z]+/g, (name) => texts[name] ?? name);

  function fill(part: unknown): unknown {
    if (wholeValues.has(part)) return wholeValues.get(part);
    if (Array.isArray(part)) return part.map(fill);
    if (isObject(part)) return fillKeys(part);
    return typeof part === "string" ? inText(part) : part;
  }
  function fillKeys(part: JsonObject): JsonObject {
    return Object.fromEntries(Object.entries(part).map(([key, inner]) => [inText(key), fill(inner)]));
  }
  return fillKeys(scenario);
}
