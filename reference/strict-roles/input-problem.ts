import type { SchemaProblem } from "../../spec/validator.ts";

export type JsonPath = (string | number)[];

/** One thing wrong in a config or a request. */
export interface InputProblem {
  /** The value at fault, which may be missing. */
  path: JsonPath;
  message: string;
  /** Set where the last part of the path is a key that does not belong: the keys that do. */
  expectedKeys?: readonly string[];
}

export function isRecord(value: unknown): value is Record<string, unknown> {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

/** The path of the value at fault, down to the key that is unknown or missing. */
export function pathOf({ instancePath, params }: SchemaProblem): JsonPath {
  const parts = instancePath.split("/").slice(1);
  const key = params.additionalProperty ?? params.missingProperty;
  return [
    ...parts.map((part) => (/^\d+$/.test(part) ? Number(part) : part)),
    ...(key === undefined ? [] : [String(key)]),
  ];
}

export function valueAt(root: unknown, path: JsonPath): unknown {
  return path.reduce((value, key) => (value as Record<string, unknown> | null | undefined)?.[key], root);
}

/** A value as a message quotes it. */
export function shown(value: unknown): string {
  const maxLength = 80;
  const json = typeof value === "number" ? String(value) : JSON.stringify(value);
  return json.length > maxLength ? `${json.slice(0, maxLength)}…` : json;
}
