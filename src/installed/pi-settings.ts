import { join } from "node:path";
import { isFolder, type Places, peekJson, resolveTyped } from "../files/paths.ts";
import { isObject } from "../json.ts";

/** `folder` is Pi's agent folder, or a project's `.pi`. */
export function piSettingsIn(folder: string): string {
  return join(folder, "settings.json");
}

/** The entries under `packages`, as written. None where the file is absent or broken. */
export function packageEntries(file: string): unknown[] {
  return [peekJson(file)?.packages ?? []].flat();
}

/** An entry is a source, or an object with a source and filters. Anything else gives none. */
export function sourceOf(entry: unknown): string[] {
  const source = isObject(entry) ? entry.source : entry;
  return typeof source === "string" ? [source] : [];
}

export interface SettingsPackage {
  source: string;
  folder: string;
  settingsFile: string;
  /** The settings choose among its resources, so some may be turned off. */
  isFiltered: boolean;
}

/** The packages in Pi's settings that are on disk, the project's first. Runs neither Pi nor npm. */
export function settingsPackages(places: Places): SettingsPackage[] {
  return listedPackages(places).filter(({ folder }) => isFolder(folder));
}

/** The same, with those that are not installed. */
export function listedPackages({ cwd, agentDir, home }: Places): SettingsPackage[] {
  return [join(cwd, ".pi"), agentDir].flatMap((base) => {
    const settingsFile = piSettingsIn(base);
    return packageEntries(settingsFile).flatMap((entry) => {
      const [source] = sourceOf(entry);
      if (source === undefined) return [];
      const folder = installFolder(source, base, home);
      const isFiltered = isObject(entry) && Object.keys(entry).length > 1;
      return [{ source, folder, settingsFile, isFiltered }];
    });
  });
}

/** Where Pi keeps the package that a source in the settings of `base` names. */
export function installFolder(source: string, base: string, home: string): string {
  const npmName = /^npm:(@?[^@]+)/.exec(source)?.[1];
  if (npmName) return join(base, "npm", "node_modules", npmName);
  const [, host, path] =
    /^(?:git:)?(?:(?:git|https?|ssh):\/\/|(?<=git:))(?:[^@/]+@)?([^:/]+)[:/]([^@#]+?)(?:\.git)?(?:[@#].*)?$/.exec(
      source,
    ) ?? [];
  if (host && path) return join(base, "git", host, path);
  return resolveTyped(base, source, home);
}
