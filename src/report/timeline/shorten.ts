// What to show of a long text. A case is decided by what became of the test's own words, so those stay.
import type { TraceEvent } from "../../../spec/generated/trace.ts";
import { mapStrings } from "../../base/json.ts";

/** How many lines are kept at the start and at the end, where a cut, an error or a flag often is. */
export type Ends = [head: number, tail: number];

const longestLine = 270;
const mostEchoes = 12;
const mostOwnWords = 200;

/** The first and last lines of each file's body, task and reply. A short one might turn up by chance. */
export function ownWordsOf(events: TraceEvent[]): string[] {
  const words = new Set<string>();
  function take(text: string): string {
    const lines = text.split("\n").filter((line) => line.trim().length >= 12);
    for (const line of [...lines.slice(0, 4), ...lines.slice(-4)]) words.add(line.trim().slice(0, 60));
    return text;
  }
  for (const event of events) {
    if (event.kind === "file") take(event.content.replace(/^---\r?\n[\s\S]*?\n---/, ""));
    if (event.kind === "call") mapStrings([event.arguments], take);
    if (event.kind === "reply") mapStrings([event.reply], take);
  }
  return [...words].slice(0, mostOwnWords);
}

export function shorten(text: string, ownWords: string[], [head, tail]: Ends = [6, 4]): string {
  const lines = text.split("\n");
  const echoes = lines.flatMap((line, at) => (ownWords.some((words) => line.includes(words)) ? at : []));
  const kept = new Set(echoes.slice(0, mostEchoes));
  const shown: string[] = [];
  let passed: string[] = [];
  for (const [at, line] of [...lines, ""].entries()) {
    if (at >= head && at < lines.length - tail && !kept.has(at)) {
      passed.push(line);
      continue;
    }
    shown.push(...(passed.length > 2 ? [`[… ${passed.length} lines]`] : passed), line);
    passed = [];
  }
  return shown
    .slice(0, -1)
    .map((line) => shortenLine(line, ownWords))
    .join("\n");
}

function shortenLine(line: string, ownWords: string[]): string {
  if (line.length <= longestLine) return line;
  const echoes = ownWords
    .map((words) => [line.indexOf(words), line.indexOf(words) + words.length] as const)
    .filter(([start]) => start !== -1)
    .slice(0, mostEchoes);
  const spans = [[0, 140] as const, ...echoes, [line.length - 100, line.length] as const];
  let shown = "";
  let done = 0;
  for (const [start, end] of spans.sort(([left], [right]) => left - right)) {
    if (start - done > 30) {
      shown += ` [… ${start - done} characters] `;
      done = start;
    }
    shown += line.slice(done, end);
    done = Math.max(done, end);
  }
  return shown;
}
