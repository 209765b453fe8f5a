import stringWidth from "fast-string-width";
import type { Colors } from "picocolors/types.js";
import type { ChosenHost, Diagnostic } from "../../spec/generated/check-report.ts";
import type { SeverityCounts } from "../base/diagnostics/finding.ts";
import { groupBy } from "../base/group-by.ts";
import { printable, printableLines } from "../base/printable.ts";

export type { Colors };

const mostPlaces = 10;

export function paint(verdict: string, colors: Colors): (text: string) => string {
  return { error: colors.red, warning: colors.yellow, ok: colors.green }[verdict] ?? colors.cyan;
}

/** One cause in several files is shown once, with the places of the others. */
export function diagnosticsText(diagnostics: Diagnostic[], colors: Colors): string[] {
  return [...groupBy(diagnostics, causeOf).values()].flatMap(([first, ...others]) => {
    if (others.every(({ file }) => file === first.file))
      return [first, ...others].map((each) => diagnosticText(each, colors));
    const places = others.slice(0, mostPlaces).map(({ file, line }) => printable(`${file}:${line}`));
    const rest =
      others.length > mostPlaces ? ` and ${others.length - mostPlaces} more (--format json lists all)` : "";
    const count = plural(new Set([first, ...others].map(({ file }) => file)).size, "file");
    return `${diagnosticText(first, colors)}  In ${count}. The others: ${places.join(", ")}${rest}\n`;
  });
}

/** A message starts with the cause. What the host then does is compared without its names, such as the role's. */
function causeOf({ code, severity, message, hosts, fix }: Diagnostic): string {
  const [cause, ...effects] = message.split(/(?<=\.) (?=\S+ \d\S*,? )/);
  return JSON.stringify([
    code,
    severity,
    hosts,
    fix !== undefined,
    cause,
    effects.map((effect) => effect.replace(/".*"/s, "")),
  ]);
}

/** One diagnostic with its code frame, followed by a blank line. */
export function diagnosticText(diagnostic: Diagnostic, colors: Colors): string {
  const { file, line, column, severity, code, message, hint, fix } = diagnostic;
  const colored = paint(severity, colors);
  const advice = hint ? printableLines(hint) : fix ? ["It can be repaired."] : [];
  if (fix) advice.push(`${advice.pop()}    ${colors.dim("(rolecall check --fix)")}`);
  const body = [...frame(diagnostic, colored, colors), printable(message), ...advice];
  return `${colors.bold(`${printable(file)}:${line}:${column}`)}  ${colored(severity)}  ${code}\n  ${body.join("\n  ")}\n`;
}

function frame({ excerpt, line }: Diagnostic, colored: (text: string) => string, colors: Colors): string[] {
  if (!excerpt) return [];
  const { text, start, length } = excerpt;
  const marks = "^".repeat(Math.max(1, stringWidth(printable(text.slice(start, start + length)))));
  return [
    `${colors.dim(`${line} |`)} ${printable(text)}`,
    `${colors.dim(`${" ".repeat(String(line).length)} |`)} ${" ".repeat(stringWidth(printable(text.slice(0, start))))}${colored(marks)}`,
  ];
}

export function hostLines({ id, evidence, reason, note }: ChosenHost): string[] {
  const remarks = [
    reason,
    evidence === "read" && "modelled from its source, not run",
    evidence === "learnt" && "learnt from launches of sample roles",
  ]
    .filter(Boolean)
    .join("; ");
  return [`Host: ${id}${remarks && ` (${remarks})`}`, ...(note ? [note] : [])].map(printable);
}

export function plural(count: number, noun: string): string {
  return `${count} ${noun}${count === 1 ? "" : "s"}`;
}

export function countsText({ errors, warnings, infos }: SeverityCounts): string {
  return [
    plural(errors, "error"),
    plural(warnings, "warning"),
    ...(infos > 0 ? [plural(infos, "note")] : []),
  ].join(", ");
}

/** Rows in columns. `style` colours a cell after its width is known. */
export function tableLines(
  rows: string[][],
  style: (cell: string, column: number) => string = (cell) => cell,
): string[] {
  const cells = rows.map((row) => row.map(printable));
  const widths = (cells[0] ?? []).map((_, column) =>
    cells.reduce((most, row) => Math.max(most, stringWidth(row[column] ?? "")), 0),
  );
  return cells.map((row) =>
    row
      .map((cell, column) => style(cell, column) + " ".repeat((widths[column] ?? 0) - stringWidth(cell)))
      .join("  ")
      .trimEnd(),
  );
}
