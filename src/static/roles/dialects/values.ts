import type { KeyRule } from "../../../../spec/dialects/parts/key-rule.ts";
import type { Reader } from "./reader.ts";

/** Whether the host understands this value of the key. */
export function isValidValue(key: string, value: unknown, reader: Reader): boolean {
  const rule = reader.keys.get(key);
  if (!rule || (value === null && rule.nullable)) return true;
  switch (rule.type) {
    case "text":
      return typeof value === "string" && matches(value, rule);
    case "flag":
      return flagValue(key, value, reader) !== undefined;
    case "choice":
      return typeof value !== "object" && (rule.values?.includes(String(value)) ?? false);
    case "integer":
      return isInRange(reader.syntax.isTyped ? value : Number(value), rule);
    case "names":
      if (reader.parser.lists === "plain-names")
        return isStringArray(
          typeof value === "string" ? value.split(",").map((name) => name.trim()) : value,
          rule,
        );
      return reader.parser.lists !== "array" || (isStringArray(value, rule) && !String(value).includes("\0"));
    case "structure":
      return true;
  }
}

/** Undefined where the host does not take the value for true or false. */
export function flagValue(key: string, value: unknown, { syntax, parser }: Reader): boolean | undefined {
  if (syntax.isTyped) return typeof value === "boolean" ? value : undefined;
  const word = parser.anyCaseKeys?.includes(key) ? String(value).toLowerCase() : value;
  return word === "true" || word === "false" ? word === "true" : undefined;
}

/** What a key takes, to follow "must be". */
export function expectation(rule: KeyRule): string {
  switch (rule.type) {
    case "flag":
      return "true or false";
    case "choice":
      return `one of ${rule.values?.filter(Boolean).join(", ")}`;
    case "integer":
      return `a whole number from ${rule.minimum}${rule.maximum === undefined ? "" : ` to ${rule.maximum}`}`;
    default:
      return `${rule.expected ?? (rule.type === "names" ? "a list of plain names" : "text")}${rule.unique ? ", each given once" : ""}`;
  }
}

function matches(text: string, { pattern }: KeyRule): boolean {
  return pattern === undefined || new RegExp(pattern, "s").test(text);
}

function isInRange(value: unknown, { minimum = 0, maximum = Infinity }: KeyRule): boolean {
  return typeof value === "number" && Number.isInteger(value) && value >= minimum && value <= maximum;
}

function isStringArray(value: unknown, rule: KeyRule): boolean {
  return (
    Array.isArray(value) &&
    value.every((item) => typeof item === "string" && matches(item, rule)) &&
    (!rule.unique || new Set(value.map((item: string) => item.trim())).size === value.length)
  );
}
