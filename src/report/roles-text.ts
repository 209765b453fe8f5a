import type { CatalogRole, RolesReport } from "../../spec/generated/roles-report.ts";
import { printable } from "../printable.ts";
import {
  type Colors,
  countsText,
  diagnosticsText,
  hostLines,
  plural,
  tableLines,
} from "./diagnostics-text.ts";

export function rolesText(
  { host, folders, roles, diagnostics, summary }: RolesReport,
  colors: Colors,
): string {
  return [
    ...hostLines(host),
    ...folders.map((folder) => colors.dim(`Searches ${printable(folder)}`)),
    "",
    ...(roles.length > 0
      ? [...tableLines([["Role", "Source", "Tools", "File"], ...roles.map(roleRow)]), ""]
      : []),
    ...diagnosticsText(diagnostics, colors),
    `${plural(roles.length, "role")}: ${countsText(summary)}.`,
  ].join("\n");
}

function roleRow({ name, source, tools, path, overrides }: CatalogRole): string[] {
  const replaced = overrides.map((weaker) => weaker.path ?? "the built-in role").join(", ");
  return [
    name,
    source,
    tools === null ? "(no limit)" : tools.join(", ") || "(none)",
    `${path ?? ""}${replaced && ` (overrides ${replaced})`}`,
  ];
}
