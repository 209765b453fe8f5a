import { isObject, type JsonObject } from "../../../base/json.ts";

/** Applies dotted paths in place. Null deletes. */
export function applyEdits(target: JsonObject, edits: JsonObject = {}): JsonObject {
  for (const [path, value] of Object.entries(edits)) {
    const keys = path.split(".");
    const last = keys.pop() ?? "";
    let holder = target;
    for (const key of keys) {
      holder[key] ??= {};
      holder = holder[key] as JsonObject;
    }
    if (value === null) delete holder[last];
    else holder[last] = value;
  }
  return target;
}

/** Where `actual` departs from the keys that `expected` gives. Null means absent, and a number the length of a list. */
export function differences(actual: unknown, expected: unknown, place: string): string[] {
  if (Array.isArray(actual) && (typeof expected === "number" || Array.isArray(expected))) {
    const length = typeof expected === "number" ? expected : expected.length;
    if (actual.length !== length)
      return [`${place} has ${actual.length} items, not ${length}: ${shown(actual)}.`];
    const items: unknown[] = typeof expected === "number" ? [] : expected;
    return items.flatMap((item, index) => differences(actual[index], item, `${place}[${index}]`));
  }
  if (isObject(actual) && isObject(expected))
    return Object.entries(expected).flatMap(([key, value]) =>
      differences(actual[key], value, `${place}.${key}`),
    );
  return (actual ?? null) === expected ? [] : [`${place} is ${shown(actual)}, not ${shown(expected)}.`];
}

export function shortened(text: string): string {
  const longest = 400;
  return text.length > longest ? `${text.slice(0, longest)}… (${text.length} characters)` : text;
}

function shown(value: unknown): string {
  return value === undefined || value === null ? "absent" : shortened(JSON.stringify(value));
}
