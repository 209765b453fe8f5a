export interface Frontmatter {
  /** The text between the fences. */
  block: string;
  fields: Map<string, unknown>;
  /** With its line ends as written. */
  body: string;
  /** `line` counts from 1 at the first line of the block. */
  error?: { message: string; line: number };
}

/** One named way of reading frontmatter, which a host description selects. */
export interface Syntax {
  /** Whether values have YAML's types; otherwise each is text. */
  isTyped: boolean;
  toleratesMark: boolean;
  lineEnds: string[];
  /** Undefined where the host sees no frontmatter. */
  read(text: string): Frontmatter | undefined;
}

/** The block runs from the fifth character to the next line that starts with three dashes. */
export function splitAtFences(
  text: string,
  searchFrom: number,
): Pick<Frontmatter, "block" | "body"> | undefined {
  const end = text.startsWith("---") ? text.indexOf("\n---", searchFrom) : -1;
  return end < 0 ? undefined : { block: text.slice(4, end), body: text.slice(end + 4) };
}

/** Makes each `lineEnd` a line feed, but only above the closing fence: the prompt may have a million. */
export function withLineFeeds(text: string, lineEnd: RegExp, closingFence: RegExp): string {
  const end = text.search(closingFence) + 1;
  return text.slice(0, end).replace(lineEnd, "\n") + text.slice(end);
}
