import { isObject } from "../../json.ts";
import { isLimitKey } from "../limit-keys.ts";
import { readYaml } from "../yaml.ts";
import { lineOf, type Syntax } from "./syntax.ts";

// An empty value is an absent key, except where it would limit the child.
const limitingFlags = new Set(["spawning", "persistent"]);

/** YAML between exact fences, where a one-line description is plain text and numbers are text too. */
export const proseYaml: Syntax = {
  isTyped: true,
  toleratesMark: true,
  lineEnds: ["\n", "\r\n", "\r"],
  read(text) {
    const whole = text.replace(/^\ufeff/, "").replace(/\r\n?/g, "\n");
    const closing = /^---[^\S\n]*\n/.test(whole) ? /\n---[^\S\n]*(\n|$)/.exec(whole) : null;
    if (!closing) return undefined;
    const block = whole.slice(0, closing.index).split("\n").slice(1).map(withProseQuoted).join("\n");
    const { value, isEmpty, error } = readYaml(block, "as-written");
    const notAMap = isEmpty || isObject(value) ? undefined : { message: "it is not a map of keys", line: 0 };
    const entries = Object.entries(isObject(value) ? value : {}).filter(
      ([key, field]) => (field !== null && field !== "") || isLimitKey(key) || limitingFlags.has(key),
    );
    return {
      block,
      body: whole.slice(closing.index + closing[0].length),
      fields: new Map(entries),
      error: error ? { message: error.message, line: lineOf(block, error.offset) } : notAMap,
    };
  },
};

function withProseQuoted(line: string, index: number, lines: string[]): string {
  const [, key, prose] =
    /^(description(?=:[ \t]+[^\s"'|>])|tools(?=:[ \t]+\*$)):[ \t]+(\S.*)$/.exec(line.trimEnd()) ?? [];
  return key === undefined || /^\s+\S/.test(lines[index + 1] ?? "")
    ? line
    : `${key}: ${JSON.stringify(prose)}`;
}
