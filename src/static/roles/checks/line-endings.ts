import type { Finding } from "../../../base/diagnostics/finding.ts";
import { lineEndOf } from "../outline.ts";
import type { Subject } from "../subject.ts";

export function lineEndings({ outline, reader }: Subject): Finding[] {
  const { text, opening } = outline;
  const lineEnd = lineEndOf(outline);
  if (reader.syntax.lineEnds.includes(lineEnd)) return [];
  const repaired = text.replace(lineEnd === "\r" ? /\r\n?/g : /(?<!\r)\r+\n/g, "\n");
  return [
    {
      code: "line-endings",
      ...opening,
      cause: `The lines end in ${lineEnd === "\r" ? "CR" : "CRLF"}.`,
      hint: "Save it with LF line ends.",
      repairs: [{ start: 0, end: text.length, text: repaired }],
    },
  ];
}
