import type { Span } from "../../../base/diagnostics/finding.ts";

/** How far from its mode the keys of a request without braces, as in YAML, are looked for. */
const nearby = 400;

/** Of these offsets of a direct mode, those whose request names more tasks than accesses. */
export function lackingAccess(text: string, modes: number[]): number[] {
  if (modes.length === 0) return [];
  const objects = enclosingObjects(text, modes);
  const [roles, lists, accesses] = ["role", "(?:tasks|chain)", "access"].map((key) =>
    [...text.matchAll(new RegExp(`\\b${key}\\\\?["']?\\s*[:,}]`, "g"))].map(({ index }) => index),
  );
  return modes.filter((offset) => {
    const { start, end } = objects.get(offset) ?? { start: offset - nearby, end: offset + nearby };
    const count = (keys: number[] = []): number => countBelow(keys, end) - countBelow(keys, start);
    return count(accesses) < Math.max(count(roles), count(lists));
  });
}

/** The innermost braces around each offset. Those in strings count too, as they usually come in pairs. */
function enclosingObjects(text: string, offsets: number[]): Map<number, Span> {
  const objects = new Map<number, Span>();
  const opened: number[] = [];
  const waiting: number[] = [];
  const ahead = offsets.toReversed();
  for (const { 0: brace, index } of text.matchAll(/[{}]/g)) {
    while ((ahead.at(-1) ?? index) < index) waiting.push(ahead.pop() ?? 0);
    if (brace === "{") opened.push(index);
    const start = brace === "}" ? opened.pop() : undefined;
    if (start === undefined) continue;
    while ((waiting.at(-1) ?? start) > start) objects.set(waiting.pop() ?? 0, { start, end: index });
  }
  return objects;
}

function countBelow(sorted: number[], limit: number): number {
  let [low, high] = [0, sorted.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if ((sorted[middle] ?? limit) < limit) low = middle + 1;
    else high = middle;
  }
  return low;
}
