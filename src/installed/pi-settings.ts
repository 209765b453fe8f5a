import { dirname, join } from "node:path";
import { messageOf } from "../errors.ts";
import { isFolder, type Places, peekJson, resolveTyped } from "../files/paths.ts";
import { readUtf8 } from "../files/read-text.ts";
import { isObject } from "../json.ts";

/** `folder` is Pi's agent folder, or a project's `.pi`. */
export function piSettingsIn(folder: string): string {
  return join(folder, "settings.json");
}

export function projectSettingsFile(project: string): string {
  return piSettingsIn(join(project, ".pi"));
}

/** The user's file, then the project's, which overrides it. Without `cwd` there is no project. */
export function piSettingsFiles({ agentDir, cwd }: { agentDir: string; cwd: string | undefined }): string[] {
  return [piSettingsIn(agentDir), ...(cwd === undefined ? [] : [projectSettingsFile(cwd)])];
}

/** The entries under `packages`, as written. None where the file is absent or broken. */
function packageEntries(file: string): unknown[] {
  return [peekJson(file)?.packages ?? []].flat();
}

/** The sources that a settings file installs. */
export function packageSources(file: string): string[] {
  return packageEntries(file).flatMap(sourceOf);
}

/** Why Pi takes nothing from this file. Throws a `UsageError` where it is not text. */
export function syntaxErrorIn(file: string): string | undefined {
  const text = readUtf8(file);
  try {
    JSON.parse(text);
    return undefined;
  } catch (error) {
    return messageOf(error);
  }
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
export function listedPackages(places: Places): SettingsPackage[] {
  return piSettingsFiles(places)
    .toReversed()
    .flatMap((settingsFile) => {
      return packageEntries(settingsFile).flatMap((entry) => {
        const [source] = sourceOf(entry);
        if (source === undefined) return [];
        const folder = installFolder(source, dirname(settingsFile), places.home);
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
