import { settingsFileName } from "../../spec/check-constants.ts";
import { foreignTools, noToolWords } from "../../spec/profiles/catalog/vocabulary.ts";
import type { Finding, Span } from "../diagnostics/finding.ts";
import { listed, quoted } from "../phrases.ts";
import { closestWord } from "../suggest.ts";
import { isEveryToolWord, isSelector } from "./dialects/lists.ts";
import { type Entry, valueSpan } from "./outline.ts";
import { relativeToolList } from "./restriction-findings.ts";
import { listForms, rewrites } from "./rewrite.ts";
import { knownSpelling, knownTools, type Subject } from "./subject.ts";

type Fault = Omit<Finding, keyof Span>;

/** Finding a name's place takes a search of the whole list, so further unknown names are only counted. */
const mostUnknownNames = 100;

/** Names that the host splits rightly, and that still match no tool. */
export function toolNameFindings(entry: Entry, names: string[], subject: Subject): Finding[] {
  const { reader, outline } = subject;
  const relative = relativeToolList(entry, names, subject);
  if (relative) return [relative];
  const isUnderstood = understanding(names, subject);
  const recased = (name: string): string | undefined => knownSpelling(name, reader);
  const strange = [...new Set(names)].filter((name) => !isUnderstood(name));
  const miscased = strange.filter(recased);
  const unknown = strange.filter((name) => !recased(name) && !isEveryToolWord(name));
  const unshown = new Set(unknown.slice(mostUnknownNames));

  function faultOf(name: string): Fault {
    if (name === miscased[0]) {
      const mended = names.map((item) => (!isUnderstood(item) && recased(item)) || item);
      return {
        code: "tool-name-case",
        cause: `Tool names are case-sensitive, so ${listed(miscased)} will match nothing.`,
        effect: "start the child without those tools",
        repairs: rewrites(entry, outline, listForms(mended)),
      };
    }
    const further = name === unknown[mostUnknownNames - 1] ? unshown.size : 0;
    return keywordFault(name, names) ?? unknownNameFault(name, further, subject);
  }

  return strange
    .filter((name) => !unshown.has(name) && (!recased(name) || name === miscased[0]))
    .map((name) => ({ ...faultOf(name), key: entry.key, ...nameSpan(name, entry, outline.text) }));
}

function isNone(name: string, names: string[]): boolean {
  return names.length === 1 && noToolWords.includes(name);
}

/** Tells whether the host gives one of these names a meaning. */
function understanding(
  names: string[],
  { reader, reading, context }: Subject,
): (name: string) => boolean | undefined {
  const known = knownTools(reader);
  return (name) =>
    known.includes(name) ||
    isSelector(name, reader) ||
    (reader.tools.wildcardTools && isEveryToolWord(name)) ||
    (reader.tools.understandsAll && reading.tools === null) ||
    (reader.tools.understandsNone && isNone(name, names)) ||
    context.settings?.isExtraTool(name);
}

/** A word for every tool or for none, which this host takes for a name. */
function keywordFault(name: string, names: string[]): Fault | undefined {
  const fault = { code: "tool-keyword", cause: `No tool is named ${quoted(name)}.` } as const;
  if (isEveryToolWord(name))
    return {
      ...fault,
      effect: "take it for a name, not for every tool",
      hint: 'For every tool, remove "tools".',
    };
  if (isNone(name, names))
    return { ...fault, severity: "warning", effect: "take it for a name, which leaves the child no tools" };
  return undefined;
}

function unknownNameFault(name: string, further: number, { reader, reading }: Subject): Fault {
  const closest = foreignTools.get(name.toLowerCase()) ?? closestWord(name, knownTools(reader));
  return {
    code: "unknown-tool",
    cause: `No known tool is named ${quoted(name)}.${further > 0 ? ` Further unknown names: ${further}.` : ""}`,
    effect: `start ${quoted(reading.name)} without it, unless an extension adds it`,
    hint: closest
      ? `Did you mean "${closest}"?`
      : `If an extension adds it, list it under "tools" in ${settingsFileName}.`,
  };
}

function nameSpan(name: string, entry: Entry, text: string): Span {
  const value = text.slice(entry.inlineStart, entry.end);
  const isWordAt = (offset: number): boolean => /[\w-]/.test(value.charAt(offset));
  let at = value.indexOf(name);
  while (at >= 0 && (isWordAt(at - 1) || isWordAt(at + name.length)))
    at = value.indexOf(name, at + Math.max(1, name.length));
  const start = entry.inlineStart + at;
  return at >= 0 ? { start, end: start + name.length } : valueSpan(entry);
}
