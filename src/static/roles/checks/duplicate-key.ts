import type { Finding } from "../../../base/diagnostics/finding.ts";
import { groupBy } from "../../../base/group-by.ts";
import { quoted } from "../../../base/phrases.ts";
import { isLimitKey } from "../dialects/limit-keys.ts";
import type { FileOnHost } from "../file-on-host.ts";
import type { Entry } from "../outline.ts";

/** One finding for each key that is given again, at its second place. */
export function duplicateKey({ outline, reader }: FileOnHost): Finding[] {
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
