import Type, { type TProperties, type TSchema } from "typebox";
import { closed, names, optional } from "../../building-blocks.ts";

/** What one area adds to the case language and to the operations that a target performs. */
export interface Area {
  given?: TProperties;
  steps: TProperties;
  expectations: TProperties;
  operations: TProperties;
}

export function noArguments(description: string): TSchema {
  return closed({}, { description });
}

/** In a message, only one side of an operation is present. */
export function operation(description: string, input: TProperties, output: TSchema): TSchema {
  return closed({ input: optional(closed(input)), output: optional(output) }, { description });
}

export const Done = Type.Object({}, { title: "Done", description: "An empty object." });

export function nullable(schema: TSchema, description: string): TSchema {
  return Type.Union([schema, Type.Null()], { description });
}

export function allOptional(properties: TProperties): TProperties {
  return Object.fromEntries(Object.entries(properties).map(([key, schema]) => [key, optional(schema)]));
}

export const wordedLike = names(
  "Regular expressions for the usual ways to say what it must say, in any case. A text that matches none may say it in other words, so the case is then `not-observable`; only the reference fails.",
);
