import { type Syntax, splitAtFences, withLineFeeds } from "./syntax.ts";

// In these, `"a", "b"` is two quoted items and not one quoted value.
const quotedItemKeys = new Set([
  "tools",
  "excludeTools",
  "mutationTools",
  "extensions",
  "subagentOnlyExtensions",
]);

/** `key: value` lines, where the last one wins, outer quotes go, and an empty value takes the indented lines below. */
export const indentedLines: Syntax = {
  isTyped: false,
  toleratesMark: false,
  lineEnds: ["\n", "\r\n"],
  read(text) {
    const parts = splitAtFences(withLineFeeds(text, /\r\n/g, /\n---/), 3);
    if (!parts) return undefined;
    const fields = new Map<string, unknown>();
    const lines = parts.block.split("\n");
    for (const [index, line] of lines.entries()) {
      const [, key, rest] = /^([\w-]+):(.*)$/.exec(line) ?? [];
      if (key === undefined || rest === undefined) continue;
      const written = rest.trim();
      const style = /^([>|])-?$/.exec(written)?.[1];
      const inline = style ? "" : unquoted(key, written);
      fields.set(key, inline || blockValue(linesBelow(lines, index, style !== undefined), style));
    }
    return { ...parts, fields };
  },
};

function unquoted(key: string, written: string): string {
  const quote = /^["']/.exec(written)?.[0];
  if (!quote || !written.endsWith(quote)) return written;
  const isItems =
    quotedItemKeys.has(key) && (written.includes(`${quote},`) || written.includes(`, ${quote}`));
  return isItems ? written : written.slice(1, -1);
}

function linesBelow(lines: string[], keyIndex: number, keepsComments: boolean): string[] {
  const below: string[] = [];
  for (let index = keyIndex + 1; index < lines.length; index++) {
    const line = lines[index] ?? "";
    if (!keepsComments && line.trimStart().startsWith("#")) continue;
    if (/^\S/.test(line)) break;
    below.push(line);
  }
  return below;
}

function blockValue(lines: string[], style: string | undefined): string {
  const kept = style ? lines : withoutEmptyEdges(lines);
  const indent = kept.map((line) => /^[ \t]+(?=\S)/.exec(line)?.[0]).find(Boolean);
  const text = indent
    ? kept
        .map((line) => (line.startsWith(indent) ? line.slice(indent.length) : line))
        .join("\n")
        .replace(/^\n/, "")
    : kept.join("\n");
  return style === ">" ? folded(text) : text;
}

function withoutEmptyEdges(lines: string[]): string[] {
  const lastContent = lines.findLastIndex((line) => line.trim() !== "");
  const end = lines.findIndex((line, index) => index > lastContent && line === "");
  const head = end < 0 ? lines : lines.slice(0, end);
  return head.slice(Math.max(0, head.findIndex(Boolean)));
}

/** Neighbouring lines join with a space; a blank line or a further indent keeps its break. */
function folded(text: string): string {
  const content = text
    .split("\n")
    .map((line, index) => ({ line: line.trimEnd(), index }))
    .filter(({ line }) => line !== "");
  const pieces = content.map(({ line, index }, position) => {
    const previous = content[position - 1];
    if (!previous) return line;
    const breaks = index - previous.index - 1 + Number(/^\s/.test(line) || /^\s/.test(previous.line));
    return ("\n".repeat(breaks) || " ") + line;
  });
  return pieces.join("").trim();
}
