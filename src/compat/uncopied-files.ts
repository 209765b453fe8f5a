import { existsSync } from "node:fs";
import { join, relative } from "node:path";
import type { CompatDiagnostic } from "../../spec/generated/compat-report.ts";
import type { Places } from "../files/paths.ts";
import type { Scratch } from "../pi/scratch.ts";

/** A package that fails for want of one of the user's files, which the scratch copy lacks, is not at fault. */
export function excuseUncopiedFile(
  found: CompatDiagnostic,
  scratch: Scratch,
  folders: Places,
): CompatDiagnostic {
  if (found.code !== "package-fails" && found.code !== "extension-error") return found;
  const named = found.message
    .split(scratch.root)
    .slice(1)
    .map((rest) => scratch.root + rest.split(/['"`\n]|[.:,]?(?: |$)/)[0]);
  const needed = named
    .filter((path) => !existsSync(path))
    .flatMap((path) =>
      (["agentDir", "home", "cwd"] as const).flatMap((place) =>
        path.startsWith(scratch[place]) ? join(folders[place], relative(scratch[place], path)) : [],
      ),
    )
    .find(existsSync);
  if (!needed) return found;
  const message = `${found.owners.join(" and ") || "A package"} could not be checked: it needs ${needed}, and your files are not passed on unless a host's description names them.`;
  return { ...found, severity: "warning", code: "package-unchecked", message };
}
