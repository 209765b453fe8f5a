import { claudeTools } from "../../../spec/dialects/parts/conversion.ts";
import {
  foreignTools,
  mcpToolPrefix,
  noToolWords,
  piTools,
} from "../../../spec/profiles/catalog/vocabulary.ts";
import type { Span } from "../../base/diagnostics/finding.ts";
import { closestWord } from "../../base/suggest.ts";
import { isEveryToolWord, isSelector, knownTools, matchedTools } from "./dialects/lists.ts";
import type { Reader } from "./dialects/reader.ts";
import type { FileOnHost, KeyOnHost } from "./file-on-host.ts";
import { type Entry, valueSpan } from "./outline.ts";

/** The names under `tools` to which the host gives no meaning, each once. None for any other key. */
export function strangeToolNames({ entry, list, reader, reading, context }: KeyOnHost): string[] {
  if (entry.key !== reader.toolsKey || !list) return [];
  const known = knownTools(reader);
  const isUnderstood = (name: string): boolean | undefined =>
    known.includes(name) ||
    // Such a host was tried with Pi's own tools alone, and may take their names in any spelling.
    (reader.learnt &&
      !piTools.some((tool) => tool === guessedTool(name, reader) && !reading.tools?.includes(tool))) ||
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

/** The known tool that has this name in some letter case. */
export function knownSpelling(name: string, reader: Reader): string | undefined {
  return knownTools(reader).find((tool) => tool.toLowerCase() === name.toLowerCase());
}

/** The known tool that a slip, or another agent's name, stands for. */
export function guessedTool(name: string, reader: Reader): string | undefined {
  return foreignTools.get(name.toLowerCase()) ?? closestWord(name, knownTools(reader));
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

/** An allow list with each name as Pi spells it. Claude Code's names count only in its own letter case. */
export function inPiSpelling(names: string[], { reader, context }: FileOnHost): string[] {
  const ofClaude = (name: string): string | undefined =>
    /^[A-Z]/.test(name) ? claudeTools.get(name.toLowerCase()) : undefined;
  const spelt = names.map((name) =>
    context.settings?.isExtraTool(name) ? name : (knownSpelling(name, reader) ?? ofClaude(name) ?? name),
  );
  return [...new Set(spelt)];
}
