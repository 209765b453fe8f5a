export type JsonObject = Record<string, unknown>;

export function isObject(value: unknown): value is JsonObject {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

/** The objects of a list, and none for any other value. */
export function objectsIn(value: unknown): JsonObject[] {
  return Array.isArray(value) ? value.filter(isObject) : [];
}

/** Undefined for anything but a JSON object. */
export function parseObject(text: string): JsonObject | undefined {
  try {
    const value: unknown = JSON.parse(text);
    return isObject(value) ? value : undefined;
  } catch {
    return undefined;
  }
}

/** As Pi and npm read a file: a byte order mark is passed over. */
export function parseSavedObject(text: string): JsonObject | undefined {
  return parseObject(text.replace(/^\ufeff/, ""));
}

/** A copy of JSON data with every string, but no key, passed through `change`. */
export function mapStrings<T>(value: T, change: (text: string) => string): T {
  return JSON.parse(JSON.stringify(value), (_key, item) => (typeof item === "string" ? change(item) : item));
}
