import { commaListMark, type DialectKeys, type KeyRule } from "../../../spec/dialects/parts/key-rule.ts";
import { type GeneratedFiles, tableModule } from "./generated-file.ts";
import type { JsonSchema } from "./json-schema.ts";
import { loadFormats } from "./load-formats.ts";

interface KeySchema extends JsonSchema {
  $comment?: string;
  pattern?: string;
  minimum?: number;
  maximum?: number;
  uniqueItems?: boolean;
  items?: KeySchema;
  anyOf?: KeySchema[];
}

/** The checker reads this table, so that it starts without a schema library. */
export async function generateDialects(root: string): Promise<GeneratedFiles> {
  const dialects = (await loadFormats(root)).filter(
    ({ name, source }) => source.startsWith("spec/dialects/") || name === "role-frontmatter",
  );
  return {
    "spec/generated/dialects.ts": tableModule({
      source: "spec/dialects",
      imports: 'import type { DialectKeys } from "../dialects/parts/key-rule.ts";',
      name: "dialects",
      type: "Record<string, DialectKeys>",
      value: Object.fromEntries(dialects.map(({ name, schema }) => [name, keysOf(schema)])),
    }),
  };
}

function keysOf({ properties = {}, required = [], additionalProperties }: JsonSchema): DialectKeys {
  const keys = Object.fromEntries(Object.entries(properties).map(([key, schema]) => [key, ruleOf(schema)]));
  return { keys, required, closed: additionalProperties === false };
}

function ruleOf(schema: KeySchema): KeyRule {
  const { pattern, $comment } = schema.items ?? schema.anyOf?.find(({ items }) => items)?.items ?? schema;
  return {
    type: typeOf(schema),
    values: schema.enum?.map(String),
    minimum: schema.minimum,
    maximum: schema.maximum,
    pattern,
    expected: pattern && $comment,
    unique: schema.uniqueItems,
    nullable: [schema.type].flat().includes("null") || undefined,
    default: schema.default,
  };
}

function typeOf(schema: KeySchema): KeyRule["type"] {
  if (schema.enum) return "choice";
  if (schema.items || schema.anyOf?.some(({ items }) => items) || schema.$comment === commaListMark)
    return "names";
  if (schema.type === "boolean") return "flag";
  if (schema.type === "integer") return "integer";
  return schema.type === "string" ? "text" : "structure";
}
