import type { Finding } from "../../../base/diagnostics/finding.ts";
import type { FileOnHost } from "../file-on-host.ts";
import { byteOrderMark } from "./byte-order-mark.ts";
import { frontmatterNotFirst } from "./frontmatter-not-first.ts";
import { lineEndings } from "./line-endings.ts";

const code = "frontmatter-fence";

export function openingFenceMissing(text: string): Finding | undefined {
  const firstKey = /^\s*(name|description|tools):/.exec(text);
  if (!firstKey) return undefined;
  const cause = "The opening --- line is missing.";
  return { code, start: 0, end: firstKey[0].length, cause, hint: "Put the keys between two --- lines." };
}

/** Why a host sees no frontmatter where a person does. */
export function fenceFaults(onHost: FileOnHost): Finding[] {
  const checks = [byteOrderMark, lineEndings, frontmatterNotFirst, closingFenceMissing];
  const findings = checks.flatMap((check) => check(onHost));
  return findings.length > 0 ? findings : [fenceMalformed(onHost)];
}

function closingFenceMissing({ outline: { opening, closing } }: FileOnHost): Finding[] {
  if (closing) return [];
  const cause = "The frontmatter is never closed.";
  return [{ code, ...opening, cause, hint: "Add an unindented --- line below its last key." }];
}

/** The cause that is left where nothing else explains why a host sees no frontmatter. */
function fenceMalformed({ outline: { text, opening } }: FileOnHost): Finding {
  const fence = text.slice(opening.start, opening.end);
  const cause =
    fence === "---" ? "There is no line between the two --- lines." : "The opening line is not exactly ---.";
  return { code, ...opening, cause, repairs: /^[\s-]+$/.test(fence) ? [{ ...opening, text: "---" }] : [] };
}
