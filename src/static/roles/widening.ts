// The one rule of `--fix`, `convert` and `migrate`: no write gives a child a tool that its author held back.

import type { DialectHabits } from "../../../spec/dialects/parts/conversion.ts";
import {
  everyToolWords,
  foreignTools,
  foreignWritingTools,
  permissionKeys,
  piTools,
  toolGuards,
  writingGuards,
  writingTools,
} from "../../../spec/profiles/catalog/vocabulary.ts";
import { isObject } from "../../base/json.ts";
import type { Reader } from "./dialects/reader.ts";
import { type Limit, limitIn, unreadLimits, withheldAmong } from "./limits.ts";
import { limitKindOf, meantText, writtenValue, yamlValue } from "./meaning.ts";
import type { Entry, Outline } from "./outline.ts";

/** The tools, as a deny list would name them, that this key allows only in part or after a question. */
export function guardIn(entry: Entry, outline: Outline): string[] | undefined {
  const key = entry.bareKey;
  const written = writtenValue(entry, outline);
  if (writingGuards.get(key)?.test(written)) return writingTools;
  const pattern = toolGuards.get(key);
  if (pattern?.test(written)) return guardedNames(key, yamlValue(entry, outline).value, pattern);
  const holdsList =
    !limitKindOf(entry.key) &&
    [...written.matchAll(/(?<![\w-])([\w-]+)["']?:/g)].some(([, inner = ""]) => limitKindOf(inner)) &&
    meantText(entry, outline) === undefined;
  return holdsList ? ["*"] : undefined;
}

/** What is not plainly about some tools is taken to be about all. */
function guardedNames(key: string, value: unknown, pattern: RegExp): string[] {
  if (!isObject(value) || !(key === "hooks" || permissionKeys.includes(key))) return ["*"];
  const names = Object.entries(value).flatMap(([name, rule]) => {
    if (key !== "hooks") return pattern.test(JSON.stringify([name, rule])) ? [name] : [];
    if (!pattern.test(name)) return [];
    return [rule].flat().flatMap((hook) => String((isObject(hook) && hook.matcher) || "*").split("|"));
  });
  const arePlain = names.length > 0 && names.every((name) => /^[\w-]+$/.test(name) && !pattern.test(name));
  // OpenCode's permission to edit is also that to write.
  return arePlain ? [...names, ...(names.includes("edit") ? ["write"] : [])] : ["*"];
}

/** Whether a denied name means this tool in any part: `Bash(rm:*)`, `wri*`, `bash write` or another agent's name. */
export function reaches(denied: string, tool: string): boolean {
  const lower = tool.toLowerCase();
  return denied
    .toLowerCase()
    .replace(/\([^)]*\)?/g, " ")
    .split(/[\s,;|]+/)
    .some((word) => {
      const [head = "", ...rest] = word.replace(/:.*/, "").split("*");
      if (rest.length > 0) return lower.startsWith(head) && lower.endsWith(rest.at(-1) ?? "");
      return (
        [head, foreignTools.get(head)].includes(lower) ||
        everyToolWords.includes(head) ||
        foreignWritingTools.get(lower)?.test(head)
      );
    });
}

export interface HeldBack {
  /** The key or the damaged line that holds them back. */
  by: string;
  tools: string[];
}

/**
 * Which of `tools` the file holds back by a means that the host ignores. Null stands for every tool.
 * `isEnforced` tells the keys that the host itself acts on.
 */
export function heldBack(
  outline: Outline,
  tools: string[] | null,
  isEnforced: (key: string) => boolean,
): HeldBack[] {
  const among = (names: string[]): string[] => {
    const reached = (tools ?? piTools).filter((tool) => names.some((name) => reaches(name, tool)));
    return tools === null && reached.length === 0 ? names : reached;
  };
  const ofLimit = (limit?: Limit): string[] =>
    !limit ? [] : limit.kind === "allow" ? withheldAmong(tools, limit) : among(limit.names);
  const ofKeys = outline.entries
    .filter(({ key }) => !isEnforced(key))
    .map((entry) => ({
      by: entry.key,
      tools: [...new Set([...ofLimit(limitIn(entry, outline)), ...among(guardIn(entry, outline) ?? [])])],
    }));
  const ofLines = unreadLimits(outline).map((limit) => ({
    by: outline.text.slice(limit.start, limit.end),
    tools: ofLimit(limit),
  }));
  return [...ofKeys, ...ofLines].filter((held) => held.tools.length > 0);
}

/** The same for the tools that a host gives, where the host acts on its own guards. */
export function heldBackOn(outline: Outline, tools: string[], { keys }: Reader): HeldBack[] {
  return heldBack(outline, tools, (key) => keys.has(key) && !limitKindOf(key));
}

export function narrowsExtensionTools(outline: Outline, habits: DialectHabits): boolean {
  return Object.entries(habits.narrowsExtensionTools ?? {}).some(([key, pattern]) =>
    outline.entries.some(
      (entry) =>
        entry.key === key &&
        new RegExp(pattern).test(meantText(entry, outline) ?? writtenValue(entry, outline)),
    ),
  );
}
