import type { EdgeRule } from "../../../../spec/generated/boundary-plan.ts";
import { isObject } from "../../../base/json.ts";
import type { JsonSchema } from "../json-schema.ts";

export type Path = (string | number)[];

/** One change to a valid instance. */
export interface Edge {
  path: Path;
  rule: EdgeRule;
  name: string;
  /** Undefined leaves the key out. */
  value: unknown;
  /** Which side of its own rule it is on. Whether a key may be left out is for the whole schema to say. */
  isValid?: boolean;
}

type Limit = "minimum" | "exclusiveMinimum" | "maximum" | "minLength" | "maxLength" | "minItems" | "maxItems";
type Schema = JsonSchema & Partial<Record<Limit, number>> & { pattern?: string };
type Change = Omit<Edge, "path">;

/** The edges of every place that `instance` has, and of every key that it could have beside them. */
export function edgesOf(root: JsonSchema, instance: unknown): Edge[] {
  function walk(given: JsonSchema, value: unknown, path: Path): Edge[] {
    const schema: Schema = root.definitions?.[given.$ref?.split("/").at(-1) ?? ""] ?? given;
    const changes = path.length > 0 ? [...listed(schema), ...mistyped(schema), ...limits(schema, value)] : [];
    const edges = changes.map((change) => ({ ...change, path }));
    if (Array.isArray(value) && schema.items && value.length > 0)
      edges.push(...walk(schema.items, value[0], [...path, 0]));
    if (!isObject(value)) return edges;
    for (const [key, child] of Object.entries(schema.properties ?? {})) {
      if (key in value)
        edges.push({ path: [...path, key], rule: "presence", name: "missing", value: undefined });
      edges.push(...walk(child, value[key], [...path, key]));
    }
    if (schema.additionalProperties === false)
      edges.push({ path: [...path, "surplus"], rule: "closed", name: "key", value: "x", isValid: false });
    return edges;
  }
  return walk(root, instance, []);
}

function listed(schema: Schema): Change[] {
  const booleans = schema.type === "boolean" ? [true, false] : [];
  const values = schema.enum ?? ("const" in schema ? [schema.const] : booleans);
  const [first] = values;
  const unlisted = typeof first === "number" ? first + 1 : typeof first === "string" && `${first}x`;
  return [
    ...values.map((value): Change => ({ rule: "enum", name: `is-${value}`, value, isValid: true })),
    ...(unlisted ? [{ rule: "enum", name: "unlisted", value: unlisted, isValid: false } as const] : []),
  ];
}

function mistyped({ type, anyOf }: Schema): Change[] {
  const types = [type, ...(anyOf ?? []).map((each) => each.type)].flat().filter(Boolean);
  if (types.length === 0) return [];
  // A YAML file cannot show that a number was not meant as text, so text gives way to an object.
  const value = types.includes("string") ? { other: "type" } : "maybe";
  return [{ rule: "type", name: "wrong-type", value, isValid: false }];
}

function limits(schema: Schema, current: unknown): Change[] {
  const step = schema.type === "integer" ? 1 : 0.5;
  const letters = (length: number): string => "a".repeat(length);
  const [item] = Array.isArray(current) ? current : [];
  const items = (length: number): unknown[] => Array.from({ length }, () => item);
  const number = (value: number): number => value;
  const around = (
    name: string,
    limit: number | undefined,
    beyond: number,
    make: (at: number) => unknown,
  ): Change[] =>
    limit === undefined
      ? []
      : [
          { rule: "limit", name: `at-${name}`, value: make(limit), isValid: true },
          { rule: "limit", name: `past-${name}`, value: make(limit + beyond), isValid: false },
        ];
  const { exclusiveMinimum, minimum = exclusiveMinimum === undefined ? undefined : exclusiveMinimum + step } =
    schema;
  const [shortest = schema.minLength, longest = schema.maxLength] = lengthsOf(schema.pattern);
  return [
    ...around("minimum", minimum, -step, number),
    ...around("maximum", schema.maximum, step, number),
    ...around("shortest", shortest || undefined, -1, letters),
    ...around("longest", longest, 1, letters),
    ...(item === undefined ? [] : around("fewest", schema.minItems || undefined, -1, items)),
    ...(item === undefined ? [] : around("most", schema.maxItems, 1, items)),
    ...(schema.type === "integer"
      ? [{ rule: "type", name: "fraction", value: Math.max(minimum ?? 0, 0) + 0.5, isValid: false } as const]
      : []),
  ];
}

/** The shortest and longest text of a pattern such as `^[a-z][a-z0-9]{0,9}$`. */
function lengthsOf(pattern = ""): number[] {
  const [, first, least, most = least] =
    pattern.match(/^\^(\[[^\]]+\])?\[[^\]]+\]\{(\d+)(?:,(\d+))?\}\$$/) ?? [];
  return least ? [least, most].map((bound) => Number(bound) + (first ? 1 : 0)) : [];
}
