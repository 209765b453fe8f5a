import { basename, dirname } from "node:path";
import type { RoleScan } from "../../../../spec/generated/host-description.ts";
import { type Finding, wholeFile } from "../../../base/diagnostics/finding.ts";
import { pathBelow, selfAndAncestors } from "../../../base/files/paths.ts";
import type { Reader } from "../dialects/reader.ts";
import { isOtherFormat, isSkippedFolder } from "../walk.ts";

/** Why the host never opens this file; undefined where it does. `root` is the role folder above it, if one is known. */
export function whyNotSearched(path: string, root: string | undefined, scan: RoleScan): string | undefined {
  if (!path.endsWith(".md")) return 'The name does not end in lower-case ".md".';
  if (root === undefined || root === path) return undefined;
  if (isOtherFormat(path, root, scan)) return "Its name or folder marks it as something other than a role.";
  if (dirname(path) === root) return undefined;
  if (!scan.recursive) return "The file is in a subfolder of the role folder.";
  const skipped = selfAndAncestors(dirname(path)).find(
    (folder) => pathBelow(root, folder) && isSkippedFolder(folder, scan),
  );
  return skipped && `The folder "${basename(skipped)}" is left out, by its name or as a project of its own.`;
}

export function notSearched(cause: string, { id, learnt }: Reader): Finding {
  const hint = 'Put roles directly in the role folder, under names that end in ".md".';
  const finding = { code: "file-not-searched", ...wholeFile, host: id, hint } as const;
  return learnt
    ? { ...finding, severity: "warning", cause: `${cause} The host was not seen to launch such a file.` }
    : { ...finding, cause, effect: "never open it" };
}
