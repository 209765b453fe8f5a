// Reads the JSON Schema of a tool's parameters, and makes up values that it accepts.

import { isObject, type JsonObject } from "../../base/json.ts";
import { defaultModel } from "../../rig/scripted-model.ts";
import { keyWords, toolWords } from "./words.ts";

const branchesOf = (schema: unknown): JsonObject[] =>
  isObject(schema) ? [schema, ...[schema.anyOf, schema.oneOf].flat().flatMap(branchesOf)] : [];

export const hasType = (schema: unknown, type: string): boolean =>
  branchesOf(schema).some((branch) => [branch.type].flat().includes(type));

export function choicesOf(schema: unknown): string[] {
  const values = branchesOf(schema).flatMap((branch) => [branch.enum, branch.const].flat());
  return values.filter((value) => typeof value === "string");
}

export function propertiesOf(schema: unknown): [key: string, schema: JsonObject][] {
  return branchesOf(schema)
    .flatMap(({ properties }) => Object.entries(isObject(properties) ? properties : {}))
    .filter((entry): entry is [string, JsonObject] => isObject(entry[1]));
}

export const itemsOf = (schema: unknown): unknown => branchesOf(schema).find(({ items }) => items)?.items;

export function requiredOf(schema: unknown): string[] {
  const required = branchesOf(schema).find((branch) => branch.properties)?.required;
  return Array.isArray(required) ? required.map(String) : [];
}

/** A harmless value. Of an enum, it is the one that `wanted` matches. */
export function valueFor(key: string, schema: JsonObject, wanted = toolWords.launch): unknown {
  const choices = choicesOf(schema);
  const harmless = choices.find((choice) => !toolWords.endsThings.test(choice));
  if (choices.length > 0) return choices.find((choice) => wanted.test(choice)) ?? schema.default ?? harmless;
  if (schema.default !== undefined) return schema.default;
  if (hasType(schema, "string")) {
    if (/^model/i.test(key)) return defaultModel;
    if (/cwd|dir/i.test(key)) return ".";
    if (keyWords.uniqueName.test(key)) return "check-{n}";
    return "A short check".padEnd(Number(schema.minLength ?? 0), ".");
  }
  if (hasType(schema, "boolean")) return false;
  if (hasType(schema, "array")) return schema.minItems ? [valueFor(key, Object(itemsOf(schema)))] : [];
  if (propertiesOf(schema).length > 0 || hasType(schema, "object")) return withRequired(schema, {}, wanted);
  // A small limit would cut the child short.
  return Math.max(
    Number(schema.minimum ?? 1),
    Math.min(Number(schema.maximum ?? Infinity), /ms$/i.test(key) ? 60_000 : 60),
  );
}

export function withRequired(whole: unknown, given: JsonObject, wanted = toolWords.launch): JsonObject {
  // Of several forms of a call, only the one that takes these parameters says what else it needs.
  const takesAll = ({ properties }: JsonObject): boolean =>
    isObject(properties) && Object.keys(given).every((key) => key in properties);
  const schema = branchesOf(whole).find(takesAll) ?? whole;
  const required = propertiesOf(schema).filter(
    ([key]) => requiredOf(schema).includes(key) && !(key in given),
  );
  return {
    ...Object.fromEntries(required.map(([key, inner]) => [key, valueFor(key, inner, wanted)])),
    ...given,
  };
}
