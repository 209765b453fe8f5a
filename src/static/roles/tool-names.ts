import {
  mcpToolPrefix,
  noToolWords,
  piExtensionTools,
  piTools,
} from "../../../spec/profiles/catalog/vocabulary.ts";
import type { Span } from "../../base/diagnostics/finding.ts";
import { isEveryToolWord, isSelector } from "./dialects/lists.ts";
import type { Reader } from "./dialects/reader.ts";
import type { Entry } from "./outline.ts";
import { valueSpan } from "./outline.ts";
import type { KeySubject } from "./subject.ts";

/** The names under `tools` to which the host gives no meaning, each once. None for any other key. */
export function strangeToolNames({ entry, list, reader, reading, context }: KeySubject): string[] {
  if (entry.key !== "tools" || !list) return [];
  const known = knownTools(reader);
  const isUnderstood = (name: string): boolean | undefined =>
    known.includes(name) ||
    name.startsWith(mcpToolPrefix) ||
    matchedTools(name, reader).length > 0 ||
    isSelector(name, reader) ||
    (reader.tools.wildcardTools && isEveryToolWord(name)) ||
    (reader.tools.understandsAll && reading.tools === null) ||
    (reader.tools.understandsNone && saysNoTools(list.names)) ||
    context.settings?.isExtraTool(name);
  return [...new Set(list.names)].filter((name) => !isUnderstood(name));
}

export function saysNoTools(names: string[] = []): boolean {
  return names.length === 1 && names.every((name) => noToolWords.includes(name));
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
  const [first = "", ...parts] = name.split("*");
  const last = parts.pop() ?? "";
  // A regular expression with many stars could take very long to fail.
  return knownTools(reader).filter((tool) => {
    let at = first.length;
    const holdsNext = (part: string): boolean => {
      const found = tool.indexOf(part, at);
      at = found + part.length;
      return found !== -1;
    };
    return tool.startsWith(first) && parts.every(holdsNext) && tool.slice(at).endsWith(last);
  });
}

/** The known tool that has this name in some letter case. */
export function knownSpelling(name: string, reader: Reader): string | undefined {
  return knownTools(reader).find((tool) => tool.toLowerCase() === name.toLowerCase());
}

export function nameSpan(name: string, entry: Entry, text: string): Span {
  const value = text.slice(entry.inlineStart, entry.end);
  const isWordAt = (offset: number): boolean => /[\w-]/.test(value.charAt(offset));
  let at = value.indexOf(name);
  while (at >= 0 && (isWordAt(at - 1) || isWordAt(at + name.length)))
    at = value.indexOf(name, at + Math.max(1, name.length));
  const start = entry.inlineStart + at;
  return at >= 0 ? { start, end: start + name.length } : valueSpan(entry);
}
