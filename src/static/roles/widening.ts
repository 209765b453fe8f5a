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
import { once } from "../../base/once.ts";
import { closestWord } from "../../base/suggest.ts";
import type { Reader } from "./dialects/reader.ts";
import { type Limit, limitIn, ruleFor, unreadLimits, withheldAmong } from "./limits.ts";
import { limitKindOf, meantNames, meantText, writtenValue, yamlValue } from "./meaning.ts";
import type { Entry, Outline } from "./outline.ts";

/** The guard that a key evidently is, even where it is misspelt. */
const guardKeyOf = once((key: string) => closestWord(key, [...writingGuards.keys(), ...toolGuards.keys()]));

/** The tools, as a deny list would name them, that this key allows only in part or after a question. */
export function guardIn(entry: Entry, outline: Outline): string[] | undefined {
  const key = guardKeyOf(entry.bareKey) ?? "";
  const written = writtenValue(entry, outline);
  if (writingGuards.get(key)?.test(written)) return writingTools;
  const pattern = toolGuards.get(key);
  const value = pattern && yamlValue(entry, outline).value;
  // A permission that holds more than a word allows only what it lists.
  const listsUses =
    permissionKeys.includes(key) && (isObject(value) ? Object.values(value) : [value]).some(isNested);
  if (pattern && (listsUses || pattern.test(written))) return guardedNames(key, value, pattern);
  if (limitKindOf(entry.key) === "deny" && !meantNames(entry, outline).isCertain) return ["*"];
  const holdsList =
    !limitKindOf(entry.key) &&
    [...written.matchAll(/(?<![\w-])([\w-]+)["']?:/g)].some(([, inner = ""]) => limitKindOf(inner)) &&
    meantText(entry, outline) === undefined;
  return holdsList ? ["*"] : undefined;
}

const isNested = (value: unknown): boolean => typeof value === "object" && value !== null;

/** What is not plainly about some tools is taken to be about all. */
function guardedNames(key: string, value: unknown, pattern: RegExp): string[] {
  if (!isObject(value) || !(key === "hooks" || permissionKeys.includes(key))) return ["*"];
  const names = Object.entries(value).flatMap(([name, rule]) => {
    if (key !== "hooks") return isNested(rule) || pattern.test(JSON.stringify([name, rule])) ? [name] : [];
    if (!pattern.test(name)) return [];
    return [rule].flat().flatMap((hook) => String((isObject(hook) && hook.matcher) || "*").split("|"));
  });
  const isPlain = (name: string): boolean => /^(?!allow)[\w-]+$/.test(name) && !pattern.test(name);
  const arePlain = names.length > 0 && names.every(isPlain);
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

/** Of these tools, those that a host's own permissions hold back in vain, as it looks up exact names only. */
export function misnamedPermissions(entry: Entry, outline: Outline, tools: string[]): string[] {
  const rules = permissionKeys.includes(entry.key) ? yamlValue(entry, outline).value : undefined;
  if (!isObject(rules)) return [];
  return tools.filter((tool) => {
    const name = ruleFor(tool, rules) ?? tool;
    return name !== tool && rules[name] !== "allow";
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
  const ofKeys = outline.entries.map((entry) => ({
    by: entry.key,
    tools: isEnforced(entry.key)
      ? misnamedPermissions(entry, outline, tools ?? piTools)
      : [...new Set([...ofLimit(limitIn(entry, outline)), ...among(guardIn(entry, outline) ?? [])])],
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
