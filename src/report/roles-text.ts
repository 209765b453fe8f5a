import type { CatalogRole, RolesReport } from "../../spec/generated/roles-report.ts";
import { printable } from "../base/printable.ts";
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
      ? [
          ...tableLines([["Role", "Source", "Tools", "Model", "File"], ...roles.map(roleRow)]),
          ...roles.flatMap(remarksOn),
          "",
        ]
      : []),
    ...diagnosticsText(diagnostics, colors),
    `${plural(roles.length, "role")}: ${countsText(summary)}.`,
  ].join("\n");
}

function roleRow({
  name,
  source,
  tools,
  deniedTools = [],
  model,
  thinking,
  path,
  overrides,
  unlearnt,
}: CatalogRole): string[] {
  const replaced = overrides.map((weaker) => weaker.path ?? "the built-in role").join(", ");
  const unlimited = deniedTools.length > 0 ? `(all but ${deniedTools.join(", ")})` : "(no limit)";
  const given =
    tools === null ? unlimited : tools.filter((tool) => !deniedTools.includes(tool)).join(", ") || "(none)";
  return [
    name,
    source,
    unlearnt ? "(unknown)" : given,
    [model, thinking && `thinking ${thinking}`].filter(Boolean).join(", "),
    `${path ?? ""}${replaced && ` (overrides ${replaced})`}`,
  ];
}

function remarksOn({ name, aliases, setBy = {} }: CatalogRole): string[] {
  return [
    ...(aliases ? [`${name} also answers to ${aliases.join(", ")}`] : []),
    ...Object.entries(setBy).map(
      ([value, { file, key }]) => `${name} has its ${value} from ${key} in ${file}`,
    ),
  ].map(printable);
}
