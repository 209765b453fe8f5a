import type { Finding } from "../../../base/diagnostics/finding.ts";
import type { FileOnHost } from "../file-on-host.ts";
import { lineEndOf } from "../outline.ts";

export function lineEndings({ outline, reader }: FileOnHost): Finding[] {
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
