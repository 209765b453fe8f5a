import Type, { type TSchema } from "typebox";
import { choice, list, optional, text } from "../../building-blocks.ts";
import { example } from "./values.ts";

const controls = "\\u0000-\\u001f\\u007f-\\u009f";

// These also stand in a tool's schema, where some model servers refuse a lookahead.
export const oneLinePattern = `^[^\\S${controls}]*[^\\s${controls}][^${controls}]*$`;
export const nonBlankPattern = "^\\s*[^\\s\\u0000][^\\u0000]*$";

const oneLine = { pattern: oneLinePattern, $comment: "one line of text without control characters" };

const name = Type.String({ pattern: nonBlankPattern, $comment: "a list of names" });

const extension = Type.String({
  pattern:
    "^\\s*((/|[A-Za-z]:[\\\\/]|\\\\|~[\\\\/]|file://|(npm|git|github|https?|ssh):)[^\\u0000]*|builtin:(codemode|tool-search|llama\\.cpp)\\s*)$",
  $comment:
    "a list of absolute paths, package sources, builtin:codemode, builtin:tool-search or builtin:llama.cpp",
});

const modelClasses = ["fast", "balanced", "frontier", "fav"];
const modelClass = (values: string[]): TSchema => optional(choice(values, "The class of model to route to."));

/** 29.2.0 has `ultra`. Which release after 27.0.0 added it is unknown. */
export const laterModelClass = modelClass([...modelClasses, "ultra"]);

export const henryqwKeys: Record<string, TSchema> = {
  name: text("The Role's name. The file's name need not match.", oneLine),
  description: text("When to use the Role.", oneLine),
  modelClass: modelClass(modelClasses),
  tools: list(name, "The worker's tools. @henryqw/pi-subagent adds every tool of the Role's extensions."),
  extensions: list(extension, "The extensions that the worker loads."),
  skills: list(name, "The Skills that the worker loads."),
  mcps: optional(
    Type.Unsafe({
      type: ["array", "null"],
      items: name,
      uniqueItems: true,
      description: "The MCP servers that the worker gets.",
    }),
  ),
};

export const henryqwExample = { ...example, tools: ["read", "grep"], extensions: [], skills: [] };
