import Type, { type TProperties, type TSchema } from "typebox";
import { choice, optional, text } from "../../building-blocks.ts";
import { thinkingLevels } from "../../profiles/catalog/vocabulary.ts";
import { commaListMark } from "./key-rule.ts";

export const roleName = text("The role's name.");
export const roleDescription = text("When to use the role.");
export const model = text("The child's model, as `provider/id`. Default: the parent's.");
export const thinking = choice(thinkingLevels, "The child's thinking level.");

export function commaList(description: string): TSchema {
  return text(description, { $comment: commaListMark });
}

export function anyList(description: string): TSchema {
  return Type.Union([Type.String(), Type.Array(Type.String())], { description });
}

export function structure(description: string): TSchema {
  return Type.Unknown({ description });
}

export function allOptional(properties: TProperties): TProperties {
  return Object.fromEntries(Object.entries(properties).map(([key, schema]) => [key, optional(schema)]));
}

export const example = {
  name: "log-reader",
  description: "Finds the first error in a log",
  tools: "read, grep",
};
