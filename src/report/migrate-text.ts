import type { MigratedFile, MigrateReport, MigrationItem } from "../../spec/generated/migrate-report.ts";
import { printable, printableLines } from "../base/printable.ts";
import { type Colors, plural } from "./diagnostics-text.ts";

const headings: Record<MigrationItem["kind"], string> = {
  change: "Changes",
  note: "Notes",
  decision: "Needs a decision",
};

export function migrateText(
  { changes, items, summary }: MigrateReport,
  colors: Colors,
  wasToWrite = false,
): string {
  const sections = Object.entries(headings).flatMap(([kind, heading]) => {
    const lines = items
      .filter((item) => item.kind === kind)
      .map(
        ({ file, line, message }) =>
          `  ${colors.bold(printable(line ? `${file}:${line}` : file))}  ${printable(message)}`,
      );
    return lines.length > 0 ? [[`${heading}:`, ...lines].join("\n")] : [];
  });
  return [
    ...changes.map((change) => changeText(change, colors)),
    ...sections,
    totals(summary, wasToWrite),
  ].join("\n\n");
}

function changeText({ diff, backup }: MigratedFile, colors: Colors): string {
  const lines = printableLines(diff.trimEnd().replaceAll("\r\n", "\n")).map((line) =>
    line.startsWith("+") ? colors.green(line) : line.startsWith("-") ? colors.red(line) : line,
  );
  return [...lines, ...(backup ? [`Backup: ${printable(backup)}`] : [])].join("\n");
}

function totals({ files, changes, written }: MigrateReport["summary"], wasToWrite: boolean): string {
  if (changes === 0) return `Nothing to change in ${plural(files, "file")}.`;
  if (written > 0 || wasToWrite) return `${plural(written, "file")} written.`;
  return `${plural(changes, "file")} to change, and none written: only --write does that.`;
}
