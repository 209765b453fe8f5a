import { join, resolve } from "node:path";
import type { Finding } from "../../diagnostics/finding.ts";
import { isPresent, namesIn } from "../../files/paths.ts";
import { folded } from "../../files/spelling.ts";
import { quoted } from "../../phrases.ts";
import { manifestRoleKeys, stringsAt } from "../read-manifest.ts";
import type { PackSubject } from "./index.ts";

export function manifestPathMissing({ pack: { folder, manifest }, json }: PackSubject): Finding[] {
  return ["pi.extensions", "pi.skills", ...manifestRoleKeys()].flatMap((key) =>
    stringsAt(manifest, key).flatMap((path, index): Finding[] => {
      const isPattern = /^[!+-]|[*?]/.test(path);
      if (isPattern) return [];
      const onDisk = spelledAsOnDisk(folder, path);
      const isMisspelt = onDisk !== path && isPresent(resolve(folder, onDisk));
      if (!isMisspelt && isPresent(resolve(folder, path))) return [];
      const cause = isMisspelt
        ? `${quoted(path)} differs from the disk in letter case, accents or slashes. On Linux it will be skipped without a message.`
        : `${quoted(path)} does not exist, and will be skipped without a message.`;
      return [
        {
          code: "manifest-path-missing",
          ...json.spanAt([...key.split("."), index]),
          cause,
          hint: isMisspelt ? `Write ${quoted(onDisk)}.` : "Correct the path, or build the pack first.",
        },
      ];
    }),
  );
}

/** By the folders' listings, so that an author on macOS or Windows learns what Linux will not find. */
function spelledAsOnDisk(folder: string, path: string): string {
  const steps: string[] = [];
  for (const step of path.split(/[\\/]/)) {
    const names = namesIn(join(folder, ...steps));
    steps.push(names.includes(step) ? step : (names.find((name) => folded(name) === folded(step)) ?? step));
  }
  return steps.join("/");
}
