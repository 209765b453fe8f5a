import { printable, printableLines } from "../../base/printable.ts";
import { plural } from "../diagnostics-text.ts";
import type { TextOptions } from "../test-text.ts";
import type { SavedTrace } from "./read-traces.ts";
import { caveatsOf, type Row, rowsOf, seconds } from "./rows.ts";

/** Those of failures come last, where a terminal leaves them in view. */
export function timelinesText(traces: SavedTrace[], options: TextOptions): string {
  const ordered = traces.toSorted((left, right) => Number(hasResults(left)) - Number(hasResults(right)));
  const hints = [
    traces.length > 1 && `${plural(traces.length, "trace")}. --filter TEXT chooses among them.`,
    !options.verbose && "--verbose shortens nothing, and adds repeated commands and what the judges read.",
  ].filter(Boolean);
  const timelines = ordered.map((saved) => timelineLines(saved, options).join("\n"));
  return [...timelines, ...(hints.length > 0 ? [options.colors.dim(hints.join(" "))] : [])].join("\n\n");
}

const hasResults = ({ trace }: SavedTrace): boolean => trace.results !== undefined;

function timelineLines({ file, trace }: SavedTrace, options: TextOptions): string[] {
  const { colors, verbose } = options;
  const rows = rowsOf(trace).filter(({ isMinor }) => verbose || !isMinor);
  const width = rows.reduce((widest, { lane }) => Math.max(widest, lane.name.length), 0);
  return [
    `${colors.bold(printable(trace.title))} ${colors.dim(`(${printable(file)})`)}`,
    ...caveatsOf(trace),
    ...rows.flatMap((row) => rowLines(row, width, options)),
    ...(trace.results ?? []).flatMap(({ id, status, message }) => [
      `${(status === "fail" ? colors.red : colors.yellow)(printable(status.toUpperCase()))} ${printable(id)}`,
      ...printableLines(message.trim()).map((line) => `  | ${line}`),
    ]),
  ];
}

/** Each line of a host's text is behind a bar, so that none can pass for a row or a workflow command. */
function rowLines(row: Row, width: number, { colors, verbose }: TextOptions): string[] {
  const { ms, lane, says, blocks, isAlarming } = row;
  const paint = {
    test: colors.dim,
    user: colors.magenta,
    parent: colors.blue,
    child: colors.green,
    process: colors.cyan,
  };
  const margin = " ".repeat(width + 12);
  const titleWidth = blocks.reduce((widest, { title = "" }) => Math.max(widest, printable(title).length), 0);
  const sentence = isAlarming ? colors.red(printable(says)) : printable(says);
  return [
    `${colors.dim(seconds(ms).padStart(8))}  ${paint[lane.kind](lane.name.padEnd(width))}  ${sentence}`,
    ...blocks.flatMap(({ title = "", text, brief }) =>
      printableLines(verbose ? text : brief).map((line, index) => {
        const label = (index === 0 ? printable(title) : "").padEnd(titleWidth && titleWidth + 1);
        return `${margin}${colors.dim(`${label}|`)} ${line}`;
      }),
    ),
  ];
}
