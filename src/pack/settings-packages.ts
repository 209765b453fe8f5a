import { join, resolve } from "node:path";
import { isFolder, type Places, peekJson } from "../files/paths.ts";
import { isObject } from "../json.ts";

export interface SettingsPackage {
  source: string;
  folder: string;
  settingsFile: string;
  /** The settings choose among its resources, so some may be turned off. */
  isFiltered: boolean;
}

/** The packages in Pi's settings that are on disk, the project's first. Runs neither Pi nor npm. */
export function settingsPackages({ cwd, agentDir, home }: Places): SettingsPackage[] {
  return [join(cwd, ".pi"), agentDir].flatMap((base) => {
    const settingsFile = join(base, "settings.json");
    return [peekJson(settingsFile)?.packages ?? []].flat().flatMap((entry) => {
      const source = isObject(entry) ? entry.source : entry;
      if (typeof source !== "string") return [];
      const folder = installFolder(source, base, home);
      const isFiltered = isObject(entry) && Object.keys(entry).length > 1;
      return isFolder(folder) ? [{ source, folder, settingsFile, isFiltered }] : [];
    });
  });
}

function installFolder(source: string, base: string, home: string): string {
  const npmName = /^npm:(@?[^@]+)/.exec(source)?.[1];
  if (npmName) return join(base, "npm", "node_modules", npmName);
  const [, host, path] =
    /^(?:git:)?(?:(?:git|https?|ssh):\/\/|(?<=git:))(?:[^@/]+@)?([^:/]+)[:/]([^@#]+?)(?:\.git)?(?:[@#].*)?$/.exec(
      source,
    ) ?? [];
  if (host && path) return join(base, "git", host, path);
  return resolve(
    base,
    source.replace(/^~(?=$|[\\/])/, () => home),
  );
}
