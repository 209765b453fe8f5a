import { locator } from "../../../../base/formats/position.ts";
import { isObject } from "../../../../base/json.ts";
import { isLimitKey } from "../limit-keys.ts";
import { readYaml } from "../yaml.ts";
import { type Syntax, withLineFeeds } from "./syntax.ts";

// An empty value is an absent key, except where it would limit the child.
const limitingFlags = new Set(["spawning", "persistent"]);

const closingFence = /[\r\n]---[^\S\r\n]*(\r\n?|\n|$)/;

/** YAML between exact fences, where a one-line description is plain text and numbers are text too. */
export const proseYaml: Syntax = {
  isTyped: true,
  toleratesMark: true,
  lineEnds: ["\n", "\r\n", "\r"],
  read(text) {
    const whole = withLineFeeds(text.replace(/^\ufeff/, ""), /\r\n?/g, closingFence);
    const closing = /^---[^\S\n]*\n/.test(whole) ? closingFence.exec(whole) : null;
    if (!closing) return undefined;
    const block = whole.slice(0, closing.index).split("\n").slice(1).map(withProseQuoted).join("\n");
    const { value, isNoMap, error } = readYaml(block, "as-written");
    const notAMap = isNoMap ? { message: "it is not a map of keys", line: 1 } : undefined;
    const entries = Object.entries(isObject(value) && !isNoMap ? value : {}).filter(
      ([key, field]) => (field !== null && field !== "") || isLimitKey(key) || limitingFlags.has(key),
    );
    return {
      block,
      body: whole.slice(closing.index + closing[0].length),
      fields: new Map(entries),
      error: error ? { message: error.message, line: locator(block)(error.offset).line } : notAMap,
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
