import type { RoleParser } from "../../../../spec/generated/host-description.ts";
import {
  everyToolWords,
  noToolWords,
  piExtensionTools,
  piTools,
} from "../../../../spec/profiles/catalog/vocabulary.ts";
import type { Reader } from "./reader.ts";

const strings = (items: unknown[]): string[] => items.filter((item) => typeof item === "string");

const splitters: Record<RoleParser["lists"], (value: unknown) => string[]> = {
  commas: (value) => tidy(stringified(value).split(",")),
  "commas-or-dashes": (value) =>
    tidy(
      stringified(value)
        .split("\n")
        .flatMap((line) => withoutDash(line.trim()).split(",")),
    ).map((name) => name.replace(/^(["'])(.*)\1$/s, "$2")),
  "string-or-array": (value) =>
    tidy(typeof value === "string" ? value.split(",") : Array.isArray(value) ? strings(value) : []),
  "plain-names": (value) => [...new Set(splitters["string-or-array"](value))],
  stringified: (value) => tidy(stringified(value).split(",")),
  array: (value) => (Array.isArray(value) ? [...new Set(tidy(strings(value)))] : []),
};

function tidy(items: string[]): string[] {
  return items.map((item) => item.trim()).filter(Boolean);
}

function withoutDash(line: string): string {
  const item = /^-\s+(\S.*)$/.exec(line)?.[1];
  if (item === undefined) return line;
  return /^["']/.test(item) ? item : item.replace(/(^|\s)#.*/, "");
}

/** `String`, for values that may be maps with a `toString` key. */
export function stringified(value: unknown): string {
  try {
    return String(value);
  } catch {
    return String({});
  }
}

/** The items of a list as this host splits them; undefined where it takes the key for absent. */
export function splitNames(value: unknown, { parser }: Reader): string[] | undefined {
  return value === undefined || value === null ? undefined : splitters[parser.lists](value);
}

export function isEveryToolWord(name: string): boolean {
  return everyToolWords.includes(name.toLowerCase());
}

export function isSelector(name: string, { tools }: Reader): boolean {
  return tools.selectorPrefixes?.some((prefix) => name.startsWith(prefix)) ?? false;
}

/** The tools that a `tools` value gives, or null where the host applies no limit. */
export function effectiveTools(value: unknown, reader: Reader): string[] | null {
  const { wildcardTools, understandsAll, understandsNone } = reader.tools;
  const items = splitNames(value, reader);
  if (!items || (items.length === 0 && reader.parser.emptyTools === "unlimited")) return null;
  const { lists } = reader.parser;
  const text = typeof value === "string" || lists === "stringified" ? stringified(value) : "";
  const word = lists === "plain-names" ? text : text.trim();
  if (understandsAll && everyToolWords.includes(word)) return null;
  if (understandsNone && noToolWords.includes(word)) return [];
  const names = items.filter((name) => !isSelector(name, reader));
  if (!wildcardTools || !names.some(isEveryToolWord)) return names;
  const expanded = new Set([...wildcardTools, ...names.filter((name) => !isEveryToolWord(name))]);
  return expanded.size === wildcardTools.length ? null : [...expanded];
}

export function knownTools({ host, tools }: Reader): string[] {
  const all = [
    ...piTools,
    ...piExtensionTools,
    ...(host.registers?.tools ?? []),
    ...(tools.childTools ?? []),
  ];
  return all.filter((name) => !tools.withheldTools?.includes(name));
}

/** The known tools that a name with `*` stands for on this host. */
export function matchedTools(name: string, reader: Reader): string[] {
  if (!reader.tools.takesPatterns || !name.includes("*")) return [];
  return knownTools(reader).filter((tool) => fitsPattern(name, tool));
}

/** A regular expression with many stars could take very long to fail. */
export function fitsPattern(pattern: string, tool: string): boolean {
  const [first = "", ...parts] = pattern.split("*");
  const last = parts.pop() ?? "";
  let at = first.length;
  const holdsNext = (part: string): boolean => {
    const found = tool.indexOf(part, at);
    at = found + part.length;
    return found !== -1;
  };
  return tool.startsWith(first) && parts.every(holdsNext) && tool.slice(at).endsWith(last);
}
