import type { Change, Comparison } from "../../spec/generated/comparison.ts";
import { printable } from "../base/printable.ts";
import { type Colors, plural } from "./diagnostics-text.ts";

export function comparisonText(
  { regressions, improvements, newFailures, summary }: Comparison,
  colors: Colors,
): string {
  const line = ({ id, level, before = "new", after = "not run", message }: Change): string =>
    printable(
      `  ${level.padEnd(6)} ${id}: ${before} → ${after}${message ? `. ${message.replaceAll("\n", " ")}` : ""}`,
    );
  const section = (title: string, changes: Change[]): string[] =>
    changes.length > 0 ? [title, ...changes.map(line), ""] : [];
  return [
    ...section(colors.red("Regressions"), regressions),
    ...section(colors.yellow("New cases that fail"), newFailures),
    ...section(colors.green("Improvements"), improvements),
    `${plural(summary.compared, "case")} compared: ${plural(regressions.length, "regression")}, ${plural(improvements.length, "improvement")}`,
  ].join("\n");
}
