import { cpSync, mkdirSync, symlinkSync } from "node:fs";
import { dirname, join, relative } from "node:path";
import { isPresent, realPath } from "../../base/files/paths.ts";
import type { PiPackage } from "../../base/installed/pi-package.ts";
import type { Scratch } from "../../rig/scratch.ts";
import { installedFor, neededPackages, npmName } from "../../static/packs/dependencies.ts";
import { publishedFiles } from "../../static/packs/published-files.ts";

/** npm refuses any other, so its users have the folder itself, or a clone of it. */
export function isPublishable({ manifest }: PiPackage): boolean {
  return manifest.private !== true && Object.keys(manifest).length > 0;
}

/**
 * Puts what `npm pack` would ship where `pi install npm:NAME` would. No script runs and nothing is fetched:
 * each declared dependency is a link to the author's copy.
 */
export async function install(pack: PiPackage, { agentDir }: Scratch): Promise<PiPackage> {
  if (!isPublishable(pack)) return pack;
  const name = npmName.test(pack.name) ? pack.name : "pack";
  const folder = join(agentDir, "npm/node_modules", name);
  for (const file of await publishedFiles(pack.folder, pack.manifest))
    cpSync(file, join(folder, relative(pack.folder, file)));
  for (const dependency of neededPackages(pack)) {
    const [target, link] = [installedFor(pack, dependency), join(folder, "node_modules", dependency)];
    if (!target || isPresent(link)) continue;
    mkdirSync(dirname(link), { recursive: true });
    symlinkSync(realPath(target), link, "junction");
  }
  return { ...pack, folder, source: `npm:${name}` };
}
