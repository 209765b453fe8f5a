import type { Range, TextEdit } from "vscode-languageserver";
import type { TextDocument } from "vscode-languageserver-textdocument";
import type { Span } from "../base/diagnostics/finding.ts";

export function rangeOf({ start, end }: Span, document: TextDocument): Range {
  return { start: document.positionAt(start), end: document.positionAt(end) };
}

/** One edit that leaves the common start and end alone, so that the cursor and marks there stay. */
export function editTo(after: string, document: TextDocument): TextEdit {
  const before = document.getText();
  const shorter = Math.min(before.length, after.length);
  let head = 0;
  while (head < shorter && before[head] === after[head]) head++;
  let tail = 0;
  while (tail < shorter - head && before.at(-1 - tail) === after.at(-1 - tail)) tail++;
  // No position lies inside a CRLF or a surrogate pair.
  const isInsidePair = (text: string, offset: number): boolean =>
    /^(\r\n|[\ud800-\udbff][\udc00-\udfff])/.test(text.slice(Math.max(0, offset - 1), offset + 1));
  if ([before, after].some((text) => isInsidePair(text, head))) head--;
  if ([before, after].some((text) => isInsidePair(text, text.length - tail))) tail--;
  return {
    range: rangeOf({ start: head, end: before.length - tail }, document),
    newText: after.slice(head, after.length - tail),
  };
}
