import type { Finding } from "../diagnostics/finding.ts";
import type { Syntax } from "./dialects/syntaxes/syntax.ts";
import type { Outline } from "./outline.ts";

/** Why a host does not see frontmatter that a person does. */
export function fenceFindings({ text, opening, closing }: Outline, syntax: Syntax): Finding[] {
  const findings: Finding[] = [];
  const markLength = Number(text.startsWith("\ufeff"));
  const above = text.slice(markLength, opening.start);
  const lineEnd = /^\r\n?/.exec(text.slice(opening.end, opening.end + 2))?.[0] ?? "\n";
  if (markLength > 0 && !syntax.toleratesMark) {
    const cause = "The file starts with an invisible byte order mark (BOM).";
    findings.push({
      code: "byte-order-mark",
      ...opening,
      cause,
      hint: "Save it as UTF-8 without a BOM.",
      repairs: [{ start: 0, end: 1, text: "" }],
    });
  }
  if (!syntax.lineEnds.includes(lineEnd)) {
    findings.push({
      code: "line-endings",
      ...opening,
      cause: `The lines end in ${lineEnd === "\r" ? "CR" : "CRLF"}.`,
      hint: "Save it with LF line ends.",
      repairs: [
        {
          start: 0,
          end: text.length,
          text: text.replace(lineEnd === "\r" ? /\r\n?/g : /(?<!\r)\r+\n/g, "\n"),
        },
      ],
    });
  }
  if (above !== "") {
    const isBlank = above.trim() === "";
    findings.push({
      code: "frontmatter-not-first",
      ...opening,
      cause: `${isBlank ? "A blank line" : "Text"} stands above the frontmatter.`,
      hint: isBlank ? "Start the file with the --- line." : "Move that text below the frontmatter.",
      repairs: isBlank ? [{ start: markLength, end: opening.start, text: "" }] : [],
    });
  }
  const fence = text.slice(opening.start, opening.end);
  if (!closing) {
    findings.push({
      code: "frontmatter-fence",
      ...opening,
      cause: "The frontmatter is never closed.",
      hint: "Add an unindented --- line below its last key.",
    });
  } else if (findings.length === 0) {
    const cause =
      fence === "---"
        ? "There is no line between the two --- lines."
        : "The opening line is not exactly ---.";
    findings.push({
      code: "frontmatter-fence",
      ...opening,
      cause,
      repairs: /^[\s-]+$/.test(fence) ? [{ ...opening, text: "---" }] : [],
    });
  }
  return findings;
}
