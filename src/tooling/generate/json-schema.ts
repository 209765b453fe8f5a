import { isDeepStrictEqual } from "node:util";

/** The part of draft-07 that the generator looks into. */
export interface JsonSchema {
  $ref?: string;
  title?: string;
  description?: string;
  type?: string | string[];
  enum?: unknown[];
  const?: unknown;
  default?: unknown;
  examples?: unknown[];
  required?: string[];
  properties?: Record<string, JsonSchema>;
  additionalProperties?: JsonSchema | boolean;
  items?: JsonSchema;
  anyOf?: JsonSchema[];
  definitions?: Record<string, JsonSchema>;
}

/** Turns a TypeBox schema into draft-07, with each titled part written once under `definitions`. */
export function toDraft07(source: unknown): JsonSchema {
  const definitions: Record<string, JsonSchema> = {};

  function withReferences(schema: JsonSchema): JsonSchema {
    const { properties, additionalProperties, items, anyOf } = schema;
    return {
      ...schema,
      ...(properties && {
        properties: Object.fromEntries(
          Object.entries(properties).map(([key, value]) => [key, hoisted(value)]),
        ),
      }),
      ...(typeof additionalProperties === "object" && {
        additionalProperties: hoisted(additionalProperties),
      }),
      ...(items && { items: hoisted(items) }),
      ...(anyOf && { anyOf: anyOf.map(hoisted) }),
    };
  }

  function hoisted(schema: JsonSchema): JsonSchema {
    const converted = withReferences(schema);
    if (!schema.title) return converted;
    const earlier = definitions[schema.title];
    if (earlier && !isDeepStrictEqual(earlier, converted)) {
      throw new Error(`Two different schemas have the title ${schema.title}.`);
    }
    definitions[schema.title] = converted;
    return { $ref: `#/definitions/${schema.title}` };
  }

  const root = withReferences(JSON.parse(JSON.stringify(source)));
  return Object.keys(definitions).length > 0 ? { ...root, definitions } : root;
}
