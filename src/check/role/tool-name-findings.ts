import { settingsFileName } from "../../../spec/check-constants.ts";
import { foreignTools, noToolWords } from "../../../spec/role-vocabulary.ts";
import { isEveryToolWord, isSelector } from "../../dialects/lists.ts";
import { listed, quoted } from "../../phrases.ts";
import type { Finding, Span } from "../finding.ts";
import { closestWord } from "../suggest.ts";
import { type Entry, valueSpan } from "./outline.ts";
import { relativeToolList } from "./restriction-findings.ts";
import { listForms, rewrites } from "./rewrite.ts";
import { knownSpelling, knownTools, type Subject } from "./subject.ts";

/** Finding a name's place takes a search of the whole list, so further unknown names are only counted. */
const mostUnknownNames = 100;

/** Names that the host splits rightly, and that still match no tool. */
export function toolNameFindings(entry: Entry, names: string[], subject: Subject): Finding[] {
  const { reader, context, outline } = subject;
  const relative = relativeToolList(entry, names, subject);
  if (relative) return [relative];
  const known = knownTools(reader);
  const isNone = (name: string): boolean => names.length === 1 && noToolWords.includes(name);
  const isUnderstood = (name: string): boolean | undefined =>
    known.includes(name) ||
    isSelector(name, reader) ||
    (reader.tools.wildcardTools && isEveryToolWord(name)) ||
    (reader.tools.understandsAll && subject.reading.tools === null) ||
    (reader.tools.understandsNone && isNone(name)) ||
    context.settings?.isExtraTool(name);
  const recased = (name: string): string | undefined => knownSpelling(name, reader);
  const strange = [...new Set(names)].filter((name) => !isUnderstood(name));
  const miscased = strange.filter(recased);
  const unknown = strange.filter((name) => !recased(name) && !isEveryToolWord(name));
  const unshown = new Set(unknown.slice(mostUnknownNames));
  const spanOf = (name: string): Span => nameSpan(name, entry, outline.text);

  return strange.flatMap((name): Finding[] => {
    if (unshown.has(name) || (recased(name) && name !== miscased[0])) return [];
    const place = { key: entry.key, ...spanOf(name) };
    if (name === miscased[0]) {
      const mended = names.map((item) => (!isUnderstood(item) && recased(item)) || item);
      const cause = `Tool names are case-sensitive, so ${listed(miscased)} will match nothing.`;
      return [
        {
          code: "tool-name-case",
          ...place,
          cause,
          effect: "start the child without those tools",
          repairs: rewrites(entry, outline, listForms(mended)),
        },
      ];
    }
    const cause = `No tool is named ${quoted(name)}.`;
    if (isEveryToolWord(name)) {
      return [
        {
          code: "tool-keyword",
          ...place,
          cause,
          effect: "take it for a name, not for every tool",
          hint: 'For every tool, remove "tools".',
        },
      ];
    }
    if (isNone(name))
      return [
        {
          code: "tool-keyword",
          severity: "warning",
          ...place,
          cause,
          effect: "take it for a name, which leaves the child no tools",
        },
      ];
    const closest = foreignTools.get(name.toLowerCase()) ?? closestWord(name, known);
    const hint = closest
      ? `Did you mean "${closest}"?`
      : `If an extension adds it, list it under "tools" in ${settingsFileName}.`;
    const isLastShown = unshown.size > 0 && name === unknown[mostUnknownNames - 1];
    return [
      {
        code: "unknown-tool",
        ...place,
        cause: `No known tool is named ${quoted(name)}.${isLastShown ? ` Further unknown names: ${unshown.size}.` : ""}`,
        effect: `start ${quoted(subject.reading.name)} without it, unless an extension adds it`,
        hint,
      },
    ];
  });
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
