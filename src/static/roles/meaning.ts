import { allowListKeys, denyListKeys, piTools } from "../../../spec/profiles/catalog/vocabulary.ts";
import { isObject } from "../../base/json.ts";
import { once, oncePer } from "../../base/once.ts";
import { bare, closestWord } from "../../base/suggest.ts";
import { readYaml, type YamlResult } from "./dialects/yaml.ts";
import type { Entry, Outline } from "./outline.ts";

/** What the author evidently meant by a value: YAML's reading where it has one, and else the text as written. */

export function writtenValue(entry: Entry, { text }: Outline): string {
  return text.slice(entry.inlineStart, entry.end).replace(/\r\n?/g, "\n");
}

// Each host asks for each value, and each value with an alias asks for the whole block.
const wholeYaml = oncePer(({ block }: Outline) => readYaml(block));

/** The value as YAML, apart from the faults of other keys. */
export const yamlValue = oncePer((entry: Entry, outline: Outline): YamlResult => {
  const usesAlias = /(^|[\s[,])\*\w/.test(writtenValue(entry, outline));
  const whole = usesAlias ? wholeYaml(outline).value : undefined;
  if (isObject(whole)) return { value: whole[entry.key] };
  const { value, error } = readYaml(`key: ${writtenValue(entry, outline)}`);
  return isObject(value) ? { value: value.key } : { error };
});

function withoutComment(text: string): string {
  return text.replace(/(^|\s)#.*/g, "").trim();
}

function isPlainLine({ isMultiline, inline }: Entry): boolean {
  return !isMultiline && !/^["'[{|>&*!]/.test(inline);
}

export function oneLine(text: string): string {
  return text.replace(/\s+/g, " ").trim();
}

/** Undefined where the value is a list or a map. */
export function meantText(entry: Entry, outline: Outline): string | undefined {
  const written = writtenValue(entry, outline);
  // In prose, a # or a bracket is part of the sentence.
  if (entry.key === "description" && /^[^"'|>#\n]/.test(written))
    return written.replace(/\n\s*/g, " ").trim();
  if (isPlainLine(entry)) return withoutComment(written);
  const { value, error } = yamlValue(entry, outline);
  if (error) return oneLine(written);
  if (value === null || value === undefined) return "";
  return typeof value === "object" ? undefined : String(value).trim();
}

export interface MeantNames {
  names: string[];
  /** False where the list is cut off, or is not a list of names at all. */
  isCertain: boolean;
}

export const meantNames = oncePer((entry: Entry, outline: Outline): MeantNames => {
  const written = writtenValue(entry, outline);
  const { value, error } = isPlainLine(entry)
    ? { value: withoutComment(written), error: undefined }
    : yamlValue(entry, outline);
  if (isObject(value))
    return { names: Object.keys(value).filter((name) => value[name] === true), isCertain: false };
  const items: unknown[] = error ? withoutComment(written).split("\n") : [value ?? []].flat();
  const names = items.flatMap((item) => (typeof item === "object" ? [] : splitByHand(String(item))));
  const isCutOff = error !== undefined && /^[[{]/.test(written) && !/[\]}]$/.test(withoutComment(written));
  return { names, isCertain: !isCutOff && items.every((item) => typeof item !== "object") };
});

function splitByHand(text: string): string[] {
  return text.split(/[,\n，、]/).flatMap((item) => {
    const name = item
      .trim()
      .replace(/^-\s+/, "")
      .replace(/^[["'“‘`]+|(?<![\]"'”’`])[\]"'”’`]+$/g, "")
      .trim();
    const words = name.split(/[\s;|]+/).filter(Boolean);
    // Only tools are known well enough to tell two names from one with a space in it.
    return words.every((word) => piTools.includes(word.toLowerCase())) ? words : [name];
  });
}

/** Which sort of tool list a key evidently holds, even where it is misspelt. */
export const limitKindOf = once((key: string): "allow" | "deny" | undefined => {
  const limitKey = closestWord(key, [...allowListKeys, ...denyListKeys]);
  if (limitKey === undefined || (limitKey === "tool" && bare(key) !== limitKey)) return undefined;
  return allowListKeys.includes(limitKey) ? "allow" : "deny";
});
