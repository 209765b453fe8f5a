import type { Finding } from "../../../base/diagnostics/finding.ts";
import { listed } from "../../../base/phrases.ts";
import type { KeyOnHost } from "../file-on-host.ts";
import { listFinding } from "./list-form.ts";
import { failureWithoutTool } from "./unknown-tool.ts";

export function listMisread(onHost: KeyOnHost): Finding | undefined {
  const { entry, list } = onHost;
  if (!list || list.isReadAlike) return undefined;
  return listFinding(onHost, {
    code: "list-misread",
    cause: list.isCertain
      ? `"${entry.key}" is meant as ${listed(list.names) || "an empty list"}.`
      : `"${entry.key}" is not a complete list of names.`,
    effect: `read it as ${listed(list.read) || "an empty list"}`,
    stopsRole: entry.key === "tools" && failureWithoutTool(onHost.reader) !== undefined,
    hint: "Write the names on one line, separated by commas.",
  });
}
