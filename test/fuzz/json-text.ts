import { readFileSync } from "node:fs";
import { Ajv } from "ajv";
import { mutatedBytes } from "./random.ts";

export function schemaOf(name) {
  return JSON.parse(readFileSync(new URL(`../../spec/schemas/${name}.json`, import.meta.url), "utf8"));
}

/** Judges by the published schema, and not by the generated validator that the subjects use. */
export function validatorOf(name) {
  return new Ajv({ strict: false, strictNumbers: true }).compile(schemaOf(name));
}

export function parsed(text) {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}

const oddValues = [
  null,
  true,
  false,
  0,
  -1,
  1.5,
  2,
  1e21,
  "",
  " ",
  "a b",
  "é\n",
  "\ud83d",
  [],
  [[]],
  {},
  { a: 1 },
];
const oddKeys = [
  "x",
  "__proto__",
  "constructor",
  "toString",
  "a/b",
  "~1",
  "",
  "status",
  "op",
  "input",
  "error",
];
const tokens = [
  ...'{}[]",:\\-.0e',
  "null",
  "\\u0000",
  '\\"',
  "1e999",
  ',"id":1',
  ',"turnId":"v"',
  ',"ts":-1',
];

/** A value that keeps the schema's types and words, but for one part in forty. */
export function valueLike(random, schema, root = schema, depth = 0) {
  const inner = (part) => valueLike(random, part, root, depth + 1);
  if (random.oneIn(40) || depth > 8) return random.pick(oddValues);
  if (schema.$ref) return inner(root.definitions[schema.$ref.split("/").at(-1)]);
  if (schema.const !== undefined) return schema.const;
  if (schema.enum) return random.pick(schema.enum);
  if (schema.anyOf) return inner(random.pick(schema.anyOf));
  switch (Array.isArray(schema.type) ? random.pick(schema.type) : schema.type) {
    case "object": {
      const entries = Object.entries(schema.properties ?? {})
        .filter(([key]) => (schema.required?.includes(key) ? !random.oneIn(60) : random.oneIn(3)))
        .map(([key, part]) => [key, inner(part)]);
      if (random.oneIn(20)) entries.push([random.pick(oddKeys), random.pick(oddValues)]);
      return Object.fromEntries(random.oneIn(20) ? entries.reverse() : entries);
    }
    case "array":
      return random.upTo(2, () => inner(schema.items ?? {}));
    case "string":
      return textLike(random, schema);
    case "integer":
    case "number":
      return random.below(2000);
    case "boolean":
      return random.oneIn(2);
    default:
      return random.pick(oddValues);
  }
}

function textLike(random, { maxLength, pattern }) {
  const [, least, most] = /\{(\d+)(?:,(\d+))?\}/.exec(pattern ?? "") ?? [];
  if (least && !most) return "a".repeat(least);
  const longest = maxLength ?? Number(most);
  if (!longest || !random.oneIn(30)) return random.pick(["u1", "e2", "read"]);
  return "a".repeat(longest - 2 + random.below(3)) + random.pick(["a", "a", "🙂"]);
}

export function jsonBytes(random, value) {
  return mutatedBytes(random, JSON.stringify(value), tokens);
}
