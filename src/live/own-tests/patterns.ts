// The patterns with which a case of one's own says what a value must be.

import { UsageError } from "../../base/errors.ts";
import { isObject, type JsonObject } from "../../base/json.ts";

const shownLength = 300;

export interface Mismatch {
  /** Such as `call.text`. */
  place: string;
  message: string;
}

function shown(value: unknown): string {
  const text = JSON.stringify(value) ?? "absent";
  return text.length > shownLength ? `${text.slice(0, shownLength)}…` : text;
}

const fits = (value: unknown, pattern: unknown): boolean => mismatches(value, pattern, "").length === 0;

/** A misspelt key, or a value that holds no text, would otherwise differ from anything. */
function canJudge(value: unknown, pattern: unknown): boolean {
  if (isObject(pattern) && "$matches" in pattern)
    return [value].flat().every((text) => typeof text === "string");
  if (isObject(pattern) && "$contains" in pattern) return typeof value === "string" || Array.isArray(value);
  return value !== undefined;
}

const operators: Record<string, [words: string, holds: (value: unknown, operand: unknown) => boolean]> = {
  $contains: [
    "contain",
    (value, part) =>
      Array.isArray(value)
        ? value.some((item) => fits(item, part))
        : typeof value === "string" && value.includes(String(part)),
  ],
  $matches: [
    "match",
    (value, source) =>
      [value].flat().some((text) => typeof text === "string" && new RegExp(String(source)).test(text)),
  ],
  $not: ["be there, and differ from", (value, pattern) => canJudge(value, pattern) && !fits(value, pattern)],
};

export const isOperator = (key: string): boolean => key.startsWith("$");

export function mismatches(value: unknown, pattern: unknown, place: string): Mismatch[] {
  const differs = (words: string, wanted: unknown): Mismatch[] => [
    { place, message: `${place} is ${shown(value)}, and should ${words} ${shown(wanted)}.` },
  ];
  if (Array.isArray(pattern)) {
    if (!Array.isArray(value) || value.length !== pattern.length) return differs("be", pattern);
    return pattern.flatMap((item, index) => mismatches(value[index], item, `${place}[${index}]`));
  }
  if (!isObject(pattern)) return (value ?? null) === pattern ? [] : differs("be", pattern);
  return Object.entries(pattern).flatMap(([key, inner]) => {
    if (!isOperator(key)) return mismatches((Object(value) as JsonObject)[key], inner, `${place}.${key}`);
    const [words, holds] = operators[key] ?? [];
    if (!words || !holds)
      throw new UsageError(`A pattern has ${key}, which is none of ${Object.keys(operators).join(", ")}.`);
    return holds(value, inner) ? [] : differs(words, inner);
  });
}
