import type { CheckReport, FileChange } from "../../spec/generated/check-report.ts";
import { printable, printableLines } from "../base/printable.ts";
import {
  type Colors,
  countsText,
  diagnosticsText,
  hostLines,
  paint,
  plural,
  tableLines,
} from "./diagnostics-text.ts";

// In a longer table, the clean rows would bury the others.
const mostCleanRows = 40;

export function checkText(report: CheckReport, colors: Colors): string {
  const { hosts, unknownHost, diagnostics, changes, summary } = report;
  const written = changes?.filter((change) => change.written) ?? [];
  const fixable = summary.fixable > 0 ? ` --fix repairs ${summary.fixable}.` : "";
  return [
    ...hosts.flatMap(hostLines),
    ...(unknownHost ? [`Host: unknown. ${printable(unknownHost)}`] : []),
    "",
    ...diagnosticsText(diagnostics, colors),
    ...(changes ?? []).filter((change) => !change.written).map((change) => diffText(change, colors)),
    ...(hosts.length > 1 ? [...verdictTable(report, colors), ""] : []),
    ...written.map(({ file }) => {
      const hasError = diagnostics.some((each) => each.file === file && each.severity === "error");
      return `${hasError ? "Changed, and still has an error:" : "Repaired"} ${printable(file)}`;
    }),
    `${plural(summary.files, "file")} checked: ${countsText(summary)}.${fixable}`,
  ].join("\n");
}

function diffText({ diff }: FileChange, colors: Colors): string {
  const colored = (line: string): string =>
    line.startsWith("+") ? colors.green(line) : line.startsWith("-") ? colors.red(line) : line;
  return printableLines(diff).map(colored).join("\n");
}

function verdictTable({ hosts, files }: CheckReport, colors: Colors): string[] {
  const shown =
    files.length > mostCleanRows
      ? files.filter((file) => Object.values(file.hosts).some((verdict) => verdict !== "ok"))
      : files;
  const rows = shown.map((file) => [file.file, ...hosts.map(({ id }) => file.hosts[id] ?? "-")]);
  const lines = tableLines([["File", ...hosts.map(({ id }) => id)], ...rows], (cell, column) =>
    column > 0 ? paint(cell, colors)(cell) : cell,
  );
  return shown.length < files.length
    ? [...lines, `${plural(files.length - shown.length, "other file")}: ok on every host`]
    : lines;
}
