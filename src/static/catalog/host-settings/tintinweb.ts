import { join } from "node:path";
import { wholeFile } from "../../../base/diagnostics/finding.ts";
import { toDiagnostics } from "../../../base/diagnostics/to-diagnostics.ts";
import { type Places, peekJson } from "../../../base/files/paths.ts";
import type { Reader } from "../../roles/dialects/reader.ts";
import type { HostSettings } from "./host-settings.ts";

const key = "disableDefaultAgents";

/** @tintinweb/pi-subagents has files of its own, in which the project's value replaces the user's. */
export function tintinwebSettings({ id }: Reader, { agentDir, cwd }: Places): HostSettings["apply"] {
  const file = [join(cwd, ".pi"), agentDir]
    .map((folder) => join(folder, "subagents.json"))
    .find((each) => typeof peekJson(each)?.[key] === "boolean");
  if (!file || !peekJson(file)?.[key]) return (roles) => ({ roles, diagnostics: [] });
  const note = { ...wholeFile, host: id, cause: `"${key}" is set.`, effect: "offer no built-in role" };
  return (roles) => ({
    roles: roles.filter(({ source }) => source !== "builtin"),
    diagnostics: toDiagnostics([{ code: "role-hidden", ...note }], file, ""),
  });
}
