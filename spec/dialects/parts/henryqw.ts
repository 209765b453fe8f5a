import Type, { type TSchema } from "typebox";
import { choice, list, optional, text } from "../../building-blocks.ts";
import { example } from "./values.ts";

const oneLine = {
  pattern: "^(?=.*\\S)[^\\u0000-\\u001f\\u007f-\\u009f]*$",
  $comment: "one line of text without control characters",
};

const name = Type.String({ pattern: "\\S", $comment: "a list of names" });

const extension = Type.String({
  pattern:
    "^\\s*(/|[A-Za-z]:[\\\\/]|\\\\|~[\\\\/]|file://|(npm|git|github|https?|ssh):|builtin:(codemode|tool-search|llama\\.cpp)\\s*$)",
  $comment:
    "a list of absolute paths, package sources, builtin:codemode, builtin:tool-search or builtin:llama.cpp",
});

export const henryqwKeys: Record<string, TSchema> = {
  name: text("The Role's name. The file's name need not match.", oneLine),
  description: text("When to use the Role.", oneLine),
  modelClass: optional(choice(["fast", "balanced", "frontier", "fav"], "The class of model to route to.")),
  tools: list(name, "The only tools that the worker gets."),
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
