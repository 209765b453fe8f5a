import { basename, dirname, sep } from "node:path";
import { usualRoleFolders } from "../../../spec/check-constants.ts";
import { allHosts } from "../../descriptions/named-host.ts";
import { pathBelow } from "../../files/paths.ts";
import { looksLikeRole } from "../../roles/check-role.ts";
import { roleFolderAbove } from "../../roles/locations.ts";
import type { FolderFacts } from "../workspace.ts";

/** An editor opens all kinds of Markdown unasked, so outside a role folder it takes more evidence than `check` does. */
export function mayBeRole(path: string, text: string, { run, surroundings }: FolderFacts): boolean {
  const folder = dirname(path);
  if (surroundings.pack || allHosts().some((host) => roleFolderAbove(folder, host, run))) return true;
  // Such as .claude/agents and .github/prompts.
  const isOfOtherProgram = (pathBelow(dirname(dirname(run.cwd)), folder) ?? folder)
    .split(/[\\/]/)
    .some((step) => step.startsWith("."));
  if (isOfOtherProgram || basename(path) === "SKILL.md" || !looksLikeRole({ text })) return false;
  const [block = ""] = text.split(/[\r\n]---/, 1);
  const has = (key: string): boolean => new RegExp(`^${key}:`, "m").test(block);
  return usualRoleFolders.some((name) => folder.endsWith(sep + name))
    ? !has("title") && (has("tools") || (has("name") && has("description")))
    : ["name", "description", "tools"].every(has);
}
