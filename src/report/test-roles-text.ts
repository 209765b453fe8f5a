import type { LaunchedRole, TestRolesReport } from "../../spec/generated/test-roles-report.ts";
import { printable } from "../base/printable.ts";
import { type Colors, countsText, diagnosticsText, plural, tableLines } from "./diagnostics-text.ts";

export function testRolesText(
  { host, pi, roles, diagnostics, summary }: TestRolesReport,
  colors: Colors,
): string {
  return [
    printable(`Host: ${host ?? "none"}, on Pi ${pi}. A scripted model stood in for the real ones.`),
    "",
    ...(roles.length > 0
      ? [...tableLines([["Role", "Model", "Thinking", "Tools"], ...roles.map(row)]), ""]
      : []),
    ...diagnosticsText(diagnostics, colors),
    `${summary.launched} of ${plural(summary.roles, "role")} started: ${countsText(summary)}.`,
  ].join("\n");
}

function row({ name, tools, model, thinking }: LaunchedRole): string[] {
  return [
    name,
    model ?? "-",
    thinking ?? "-",
    tools === null ? "(not started)" : tools.join(", ") || "(none)",
  ];
}
