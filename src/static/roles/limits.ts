// The one judgement of what may be a tool limit. `check`, its repairs, `convert` and `migrate` all ask here.
import {
  everyToolWords,
  foreignTools,
  noToolWords,
  offValues,
  permissionKeys,
  piTools,
  readOnlyKeys,
  writingTools,
} from "../../../spec/profiles/catalog/vocabulary.ts";
import type { Span } from "../../base/diagnostics/finding.ts";
import { isObject, type JsonObject } from "../../base/json.ts";
import { oncePer } from "../../base/once.ts";
import { bare } from "../../base/suggest.ts";
import { fitsPattern } from "./dialects/lists.ts";
import { limitKindOf, meantNames, meantText, yamlValue } from "./meaning.ts";
import type { Entry, Outline } from "./outline.ts";

export interface Limit extends Span {
  kind: "allow" | "deny";
  /** As written. */
  names: string[];
  /** Absent for one that is no key of its own. */
  entry?: Entry;
}

export type Stated = Pick<Limit, "kind" | "names">;

/** A read-only role may well be meant to run commands, so only the tools that do nothing but write count. */
export const editingTools = writingTools.filter((tool) => tool !== "bash");

const toolWords = [...piTools, ...foreignTools.keys(), ...noToolWords];

/** `toolsKey` is the host's own, which may be a word that no other host uses. */
export function limitsIn(outline: Outline, toolsKey?: string): Limit[] {
  return [
    ...outline.entries.flatMap((entry) => limitIn(entry, outline, toolsKey) ?? []),
    ...unreadLimits(outline),
  ];
}

/** The limit that a key states, whichever program it was written for. */
export function limitIn(entry: Entry, outline: Outline, toolsKey?: string): Limit | undefined {
  const kind = entry.key === toolsKey ? "allow" : limitKindOf(entry.key);
  const names = kind ? meantNames(entry, outline).names : forbiddenBy(entry, outline);
  return kind || names.length > 0 ? { kind: kind ?? "deny", names, entry, ...entry.keySpan } : undefined;
}

export function saysReadOnly(entry: Entry, outline: Outline): boolean {
  return readOnlyKeys.includes(entry.bareKey) && /^(true|yes|on)$/i.test(meantText(entry, outline) ?? "");
}

/** A role that is turned off is meant to have no child at all. */
export function saysOff(entry: Entry, outline: Outline): boolean {
  return offValues.get(entry.bareKey)?.test(meantText(entry, outline) ?? "") ?? false;
}

function forbiddenBy(entry: Entry, outline: Outline): string[] {
  const onlyPlans = entry.bareKey === "permissionmode" && meantText(entry, outline) === "plan";
  if (onlyPlans || saysReadOnly(entry, outline)) return editingTools;
  if (!permissionKeys.includes(entry.bareKey)) return [];
  const { value } = yamlValue(entry, outline);
  if (!isObject(value)) return /^read[-_ ]?only$/i.test(String(value)) ? editingTools : [];
  return writingTools.filter((tool) => /^(deny|false)$/.test(String(value[ruleFor(tool, value) ?? ""])));
}

/** The name in a map of permissions that decides on a tool: its own, or else the last that means all of it. */
export function ruleFor(tool: string, rules: JsonObject): string | undefined {
  if (Object.hasOwn(rules, tool)) return tool;
  return Object.keys(rules).findLast((name) => withheldAmong([tool], { kind: "deny", names: [name] })[0]);
}

/** The tools among these that the limit was meant to withhold. Null stands for every tool. */
export function withheldAmong(tools: string[] | null, { kind, names }: Stated): string[] {
  if (tools?.length === 0) return [];
  // `Bash(*)` is the whole of Bash.
  const words = names.flatMap((name) =>
    name
      .toLowerCase()
      .replace("(*)", "")
      .split(/\s*,\s*/),
  );
  const named = new Set(words.flatMap((name) => [name, foreignTools.get(name)]));
  const negated = new Set(negatedTools(names));
  const namesAll = everyToolWords.some((word) => named.has(word));
  const isNamed = (tool: string): boolean => namesAll || named.has(tool.toLowerCase());
  const fits = (tool: string): boolean =>
    words.some((word) => word.includes("*") && fitsPattern(word, tool.toLowerCase()));
  return (tools ?? piTools).filter((tool) =>
    kind === "deny" ? isNamed(tool) || fits(tool) : !isNamed(tool) || negated.has(tool),
  );
}

/** The same for several limits. */
export function withheldBy(limits: Stated[], tools: string[]): Set<string> {
  return new Set(limits.flatMap((limit) => withheldAmong(tools, limit)));
}

/** The tool that a name such as `-write` or `no bash` tries to take away. */
export function negatedTool(name: string): string | undefined {
  const tool = /^(?:[-!~^–—−]\s*|(?:no|not|except|without)[-_ ]+)(\w+)$/i.exec(name)?.[1]?.toLowerCase();
  return tool !== undefined && piTools.includes(tool) ? tool : undefined;
}

export function negatedTools(names: string[]): string[] {
  return names.flatMap((name) => negatedTool(name) ?? []);
}

/** Limits that are no key of their own: a damaged line, or one that has slipped into another key's value. */
export const unreadLimits = oncePer(({ lines, entries, strays }: Outline): Limit[] => {
  const strayStarts = new Set(strays.map(({ start }) => start));
  const hasList = entries.some(({ key }) => limitKindOf(key) === "allow");
  return lines.flatMap(({ text, start, end }, index): Limit[] => {
    if (!/t.{0,2}o.{0,2}[ls]|only/i.test(text) || text.trimStart().startsWith("#")) return [];
    const owner = entries.find((entry) => entry.start <= start && start < entry.end);
    const isKeyLine = owner?.start === start;
    // Quotes and block marks show that the words are meant as text.
    if (isKeyLine && (limitKindOf(owner.key) || /^["'|>]/.test(owner.inline))) return [];
    const written = plain(isKeyLine ? owner.inline : text);
    const limit = (isKeyLine ? undefined : leadingLimit(written)) ?? trailingLimit(written);
    if (!limit) return [];
    const names = limit.names.length > 0 ? limit.names : itemsBelow(lines, index);
    const isProse =
      !strayStarts.has(start) && ((hasList && limit.kind === "allow") || !names.some(isToolWord));
    return isProse ? [] : [{ kind: limit.kind, names, start, end }];
  });
});

/** Without what cannot be seen, and without quotes. */
function plain(text: string): string {
  return text.normalize("NFKC").replace(/[\p{Cf}\p{Pi}\p{Pf}"'`„]/gu, "");
}

const wordsIn = (text: string): string[] => text.match(/[\w*][\w*-]*/g) ?? [];
const isToolWord = (word: string): boolean => toolWords.includes(word.toLowerCase());

/** A line that starts with the key, whatever stands for its colon. */
function leadingLimit(text: string): Stated | undefined {
  for (const pattern of [/^\W*([\w-]+ +[\w-]+)(.*)/, /^\W*([\w-]+)(.*)/]) {
    const [, key = "", rest = ""] = pattern.exec(text) ?? [];
    const names = wordsIn(rest);
    if (readOnlyKeys.includes(bare(key)) && /^(true|yes|on)$/i.test(names.join()))
      return { kind: "deny", names: editingTools };
    const kind = limitKindOf(key);
    if (kind && (/^\s*([:;=]|$)/.test(rest) || isToolWord(names[0] ?? ""))) return { kind, names };
  }
  return undefined;
}

/** Text that ends in the key, a colon and names of tools. */
function trailingLimit(text: string): Stated | undefined {
  const colon = text.lastIndexOf(":");
  const names = wordsIn(text.slice(colon + 1));
  const before = text.slice(Math.max(0, colon - 40), Math.max(0, colon)).match(/[\w-]+/g) ?? [];
  const key = before.at(-1) ?? "";
  if (readOnlyKeys.includes(bare(key)) && names.join() === "true")
    return { kind: "deny", names: editingTools };
  const kind = limitKindOf(before.slice(-2).join("")) ?? limitKindOf(key);
  const isList = text
    .slice(colon + 1)
    .split(",")
    .every((item) => wordsIn(item).length <= 1);
  return kind && isList ? { kind, names } : undefined;
}

function itemsBelow(lines: Outline["lines"], index: number): string[] {
  const below = lines.slice(index + 1);
  const end = below.findIndex(({ text }) => !/^\s*-\s/.test(text));
  return below.slice(0, end < 0 ? undefined : end).flatMap(({ text }) => wordsIn(text));
}
