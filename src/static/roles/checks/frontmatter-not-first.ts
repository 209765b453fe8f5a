import type { Finding } from "../../../base/diagnostics/finding.ts";
import type { FileOnHost } from "../file-on-host.ts";

export function frontmatterNotFirst({ outline: { text, opening } }: FileOnHost): Finding[] {
  const markLength = Number(text.startsWith("\ufeff"));
  const above = text.slice(markLength, opening.start);
  if (above === "") return [];
  const isBlank = above.trim() === "";
  return [
    {
      code: "frontmatter-not-first",
      ...opening,
      cause: `${isBlank ? "A blank line" : "Text"} stands above the frontmatter.`,
      hint: isBlank ? "Start the file with the --- line." : "Move that text below the frontmatter.",
      repairs: isBlank ? [{ start: markLength, end: opening.start, text: "" }] : [],
    },
  ];
}
