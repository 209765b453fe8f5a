import { foreignKeys } from "../../spec/profiles/catalog/vocabulary.ts";
import type { Finding } from "../diagnostics/finding.ts";
import { groupBy } from "../group-by.ts";
import { quoted } from "../phrases.ts";
import { closestWord, isPlainSlip } from "../suggest.ts";
import { isLimitKey } from "./dialects/limit-keys.ts";
import type { Entry } from "./outline.ts";
import type { Subject } from "./subject.ts";

export function isWritten(key: string, { outline }: Subject): boolean {
  return outline.entries.some((entry) => entry.key === key);
}

export function unknownKeyFinding({ key, keySpan }: Entry, subject: Subject): Finding {
  const { keys } = subject.reader;
  const closest = foreignKeys.includes(key) ? undefined : closestWord(key, keys.keys());
  const meant = closest !== undefined && !isWritten(closest, subject) ? closest : undefined;
  return {
    code: "unknown-key",
    key: meant ?? key,
    ...keySpan,
    cause: `${quoted(key)} is not a known key.`,
    effect: "ignore it",
    hint: meant && `Did you mean "${meant}"?`,
    repairs: meant && isPlainSlip(key, meant) ? [{ ...keySpan, text: meant }] : [],
  };
}

/** One finding for each key that is given again, at its second place. */
export function duplicateFindings({ outline, reader }: Subject): Finding[] {
  const written = ({ inlineStart, end }: Entry): string => outline.text.slice(inlineStart, end).trim();
  return [...groupBy(outline.entries, ({ key }) => key).values()].flatMap(
    ([first, second, ...others]): Finding[] => {
      if (!second) return [];
      const isSame = [second, ...others].every((entry) => written(entry) === written(first));
      const firstLine = outline.lines.findIndex(({ start }) => start === first.start) + 2;
      const lineEndLength = outline.text.startsWith("\r\n", second.end) ? 2 : 1;
      return [
        {
          code: "duplicate-key",
          key: first.key,
          ...second.keySpan,
          severity: isLimitKey(first.key) && !isSame ? "error" : undefined,
          cause: `${quoted(first.key)} is already given on line ${firstLine}.`,
          effect: `use only the ${reader.parser.syntax === "first-line" ? "first" : "last"} value`,
          hint: "Keep one of them.",
          repairs: isSame ? [{ start: second.start, end: second.end + lineEndLength, text: "" }] : [],
        },
      ];
    },
  );
}
