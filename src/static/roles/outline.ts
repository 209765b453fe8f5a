import { roleLimits } from "../../../spec/check-constants.ts";
import { coreKeys } from "../../../spec/profiles/catalog/vocabulary.ts";
import type { Span } from "../../base/diagnostics/finding.ts";
import { bare } from "../../base/suggest.ts";
import { isLimitKey } from "./dialects/limit-keys.ts";
import { assertWithinLimits, LimitError } from "./dialects/yaml.ts";

/** One key with its value, from the start of its line to the end of the value's last line. */
export interface Entry extends Span {
  key: string;
  /** In lower case and without separators. */
  bareKey: string;
  keySpan: Span;
  /** The rest of the key's line, trimmed. */
  inline: string;
  inlineStart: number;
  isMultiline: boolean;
  /** Whether the line starts with the bare key, a colon and a space. */
  isRegular: boolean;
}

/** The frontmatter as a person sees it, whether or not any host would. */
export interface Outline {
  text: string;
  opening: Span;
  closing?: Span;
  /** The text between the fences. */
  block: string;
  /** Each line of that text. */
  lines: Line[];
  entries: Entry[];
  /** Lines that belong to no key. */
  strays: Span[];
}

interface Line extends Span {
  text: string;
}

const keyLine =
  /^(\s*["']?)([\p{L}\p{N}_$][\p{L}\p{N}_.$-]*|[Aa]llowed [Tt]ools)(["']?\s*[:=：]|(?<=^tools)(?=\s))(\s*)/u;

export function outlineOf(text: string): Outline | undefined {
  const fence = /^\ufeff?---.*|(?<=^|[\r\n])\ufeff?[ \t]*-{3,}[ \t]*(?=[\r\n])/.exec(text);
  if (!fence) return undefined;
  const opening = {
    start: fence.index + Number(fence[0].startsWith("\ufeff")),
    end: fence.index + fence[0].length,
  };
  const rest = text.slice(opening.end);
  const closer = /(?<=[\r\n])---.*/.exec(rest);
  // Without a closing fence, the keys end at the first blank line.
  const inner = rest.slice(0, closer?.index ?? rest.search(/\n\r?\n|$/));
  const isAtTop = text.slice(0, opening.start).trim() === "";
  // Further down, a line of dashes is more often a rule in prose.
  if (!isAtTop && !coreKeys.some((key) => inner.trimStart().startsWith(`${key}:`))) return undefined;
  const block = inner.replace(/\r\n?/g, "\n").replace(/^\n|\n$/g, "");
  assertWithinLimits(block);
  const lines = linesOf(inner, opening.end);
  const closing = closer
    ? { start: opening.end + closer.index, end: opening.end + closer.index + closer[0].length }
    : undefined;
  return { text, opening, closing, block, lines, ...entriesOf(lines) };
}

function linesOf(inner: string, offset: number): Line[] {
  return Array.from(inner.matchAll(/(\r\n?|\n)([^\r\n]*)/g), ({ index, 1: lineEnd = "", 2: text = "" }) => {
    const start = offset + index + lineEnd.length;
    return { text, start, end: start + text.length };
  });
}

function entriesOf(lines: Line[]): Pick<Outline, "entries" | "strays"> {
  const entries: Entry[] = [];
  const strays: Span[] = [];
  let open: Entry | undefined;
  let innerIndent = 0;
  let hasRoom = false;
  for (const line of lines) {
    const content = line.text.trim();
    const isDeeper = open !== undefined && line.text.search(/\S/) > open.keySpan.start - open.start;
    if (content === "" || (content.startsWith("#") && !(isDeeper && /^[|>]/.test(open?.inline ?? ""))))
      continue;
    const entry = entryAt(line);
    if (
      open &&
      (isDeeper || /^(-\s|[\]}])/.test(content)) &&
      !(entry && isMisindented(entry, open, innerIndent, hasRoom))
    ) {
      if (!open.isMultiline) innerIndent = line.text.search(/\S/);
      open.end = line.end;
      open.isMultiline = true;
    } else {
      open = entry;
      hasRoom = entry !== undefined && holdsKeys(entry);
      if (entry) entries.push(entry);
      else strays.push(line);
    }
  }
  if (entries.length > roleLimits.keys)
    throw new LimitError(`The frontmatter has more than ${roleLimits.keys} keys.`);
  return { entries, strays };
}

/** A familiar key where the value above has no room for one is a slip of the space bar. */
function isMisindented(
  { key, keySpan, start }: Entry,
  above: Entry,
  innerIndent: number,
  hasRoom: boolean,
): boolean {
  if (!coreKeys.includes(key) && !isLimitKey(key)) return false;
  return !hasRoom || (above.isMultiline && keySpan.start - start < innerIndent);
}

function holdsKeys({ key, inline }: Entry): boolean {
  return /^([|>]|\{[^}]*$)/.test(inline) || (/^([#&]|$)/.test(inline) && !coreKeys.includes(key));
}

function entryAt({ text, start, end }: Line): Entry | undefined {
  const [head, before = "", key, after, gap] = keyLine.exec(text) ?? [];
  if (head === undefined || key === undefined) return undefined;
  const inline = text.slice(head.length).trimEnd();
  return {
    key,
    bareKey: bare(key),
    start,
    end,
    keySpan: { start: start + before.length, end: start + before.length + key.length },
    inline,
    inlineStart: start + head.length,
    isMultiline: false,
    isRegular: before === "" && after === ":" && (/^[ \t]/.test(gap ?? "") || inline === ""),
  };
}

/** The value's first line, or the key where the value starts below it. */
export function valueSpan({ inline, inlineStart, keySpan }: Entry): Span {
  return inline === "" ? keySpan : { start: inlineStart, end: inlineStart + inline.length };
}

/** How the opening fence's line ends. */
export function lineEndOf({ text, opening }: Outline): string {
  return /^\r\n?/.exec(text.slice(opening.end, opening.end + 2))?.[0] ?? "\n";
}
