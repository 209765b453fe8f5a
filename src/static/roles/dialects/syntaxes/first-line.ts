import { type Syntax, splitAtFences } from "./syntax.ts";

/** A value is the rest of the first line that starts with `key:`. An empty one counts as absent. */
export const firstLine: Syntax = {
  isTyped: false,
  toleratesMark: false,
  lineEnds: ["\n"],
  read(text) {
    const parts = text.startsWith("---\n") ? splitAtFences(text, 4) : undefined;
    if (!parts) return undefined;
    const fields = new Map<string, unknown>();
    for (const line of parts.block.split("\n")) {
      const colon = line.indexOf(":");
      const key = line.slice(0, colon);
      if (colon > 0 && !fields.has(key)) fields.set(key, line.slice(colon + 1).trim() || undefined);
    }
    return { ...parts, fields };
  },
};
