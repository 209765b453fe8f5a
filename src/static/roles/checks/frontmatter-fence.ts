import type { Finding } from "../../../base/diagnostics/finding.ts";
import type { Subject } from "../subject.ts";

const code = "frontmatter-fence";

export function openingFenceMissing(text: string): Finding | undefined {
  const firstKey = /^\s*(name|description|tools):/.exec(text);
  if (!firstKey) return undefined;
  const cause = "The opening --- line is missing.";
  return { code, start: 0, end: firstKey[0].length, cause, hint: "Put the keys between two --- lines." };
}

export function closingFenceMissing({ outline: { opening, closing } }: Subject): Finding[] {
  if (closing) return [];
  const cause = "The frontmatter is never closed.";
  return [{ code, ...opening, cause, hint: "Add an unindented --- line below its last key." }];
}

/** The cause that is left where nothing else explains why a host sees no frontmatter. */
export function fenceMalformed({ outline: { text, opening } }: Subject): Finding {
  const fence = text.slice(opening.start, opening.end);
  const cause =
    fence === "---" ? "There is no line between the two --- lines." : "The opening line is not exactly ---.";
  return { code, ...opening, cause, repairs: /^[\s-]+$/.test(fence) ? [{ ...opening, text: "---" }] : [] };
}
