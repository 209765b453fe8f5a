import type { SchemaProblem, Validator } from "../../spec/validator.ts";

export type JsonObject = Record<string, unknown>;

export function isObject(value: unknown): value is JsonObject {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

/** Undefined for anything but a JSON object. */
export function parseObject(text: string): JsonObject | undefined {
  // A throw costs as much as parsing ten rows, so a file of other text is turned away before it.
  if (text.trimStart()[0] !== "{") return undefined;
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}

/** The keys that lead to the value which a schema problem is about. */
export function pathOf({ instancePath, params }: SchemaProblem): string[] {
  const path = instancePath.split("/").slice(1);
  return typeof params.additionalProperty === "string" ? [...path, params.additionalProperty] : path;
}

/**
 * Deletes unknown keys and invalid values from `value` until it is valid, and tells whether it became so.
 * An object that loses a required key goes in the next round. `onDrop` gets each path.
 */
export function prune<T>(
  value: unknown,
  validate: Validator<T>,
  onDrop?: (path: string[]) => void,
): value is T {
  while (!validate(value)) {
    const dropped = (validate.errors ?? []).map(pathOf).filter((path) => deleteAt(value, path));
    if (dropped.length === 0) return false;
    for (const path of dropped) onDrop?.(path);
  }
  return true;
}

function deleteAt(value: unknown, [key, ...rest]: string[]): boolean {
  if (key === undefined || !isObject(value) || !Object.hasOwn(value, key)) return false;
  return rest.length > 0 ? deleteAt(value[key], rest) : delete value[key];
}
