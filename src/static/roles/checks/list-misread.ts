import type { Finding } from "../../../base/diagnostics/finding.ts";
import { listed } from "../../../base/phrases.ts";
import type { KeySubject } from "../subject.ts";
import { listFinding } from "./list-form.ts";
import { failureWithoutTool } from "./unknown-tool.ts";

export function listMisread(subject: KeySubject): Finding | undefined {
  const { entry, list } = subject;
  if (!list || list.isReadAlike) return undefined;
  return listFinding(subject, {
    code: "list-misread",
    cause: list.isCertain
      ? `"${entry.key}" is meant as ${listed(list.names) || "an empty list"}.`
      : `"${entry.key}" is not a complete list of names.`,
    effect: `read it as ${listed(list.read) || "an empty list"}`,
    stopsRole: entry.key === "tools" && failureWithoutTool(subject.reader) !== undefined,
    hint: "Write the names on one line, separated by commas.",
  });
}
