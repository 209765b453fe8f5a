import { dirname, join } from "node:path";
import globalDirectory from "global-directory";
import { messageOf } from "../errors.ts";
import { isFolder, isPresent, type Places, peekJson, realPath, selfAndAncestors } from "../files/paths.ts";
import { readUtf8 } from "../files/read-text.ts";
import { isObject } from "../json.ts";
import { installFolder, npmNameOf } from "./install-folder.ts";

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

/** The same, without the file of a project that Pi distrusts. */
export function trustedSettingsFiles(places: Places): string[] {
  return piSettingsFiles(projectTrust(places) === false ? { ...places, cwd: undefined } : places);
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
  /** They turn all its extensions off. */
  hasNoExtensions: boolean;
}

/** The packages in Pi's settings that are on disk, the project's first unless it is distrusted. Runs neither Pi nor npm. */
export function settingsPackages(places: Places): SettingsPackage[] {
  return listedPackages(places).filter(({ folder }) => isFolder(folder));
}

/** The same, with those that are not installed. */
export function listedPackages(places: Places): SettingsPackage[] {
  return trustedSettingsFiles(places)
    .toReversed()
    .flatMap((settingsFile) => {
      return packageEntries(settingsFile).flatMap((entry) => {
        const [source] = sourceOf(entry);
        if (source === undefined) return [];
        const folder = folderOf(source, dirname(settingsFile), places);
        const isFiltered = isObject(entry) && Object.keys(entry).length > 1;
        const hasNoExtensions = isObject(entry) && turnsAllOff(entry.extensions);
        return [{ source, folder, settingsFile, isFiltered, hasNoExtensions }];
      });
    });
}

/** An empty filter, or one that excludes everything or the package's entry file. */
function turnsAllOff(filter: unknown): boolean {
  if (!Array.isArray(filter)) return false;
  const excludesEntry = (pattern: unknown): boolean =>
    /^[-!](.*\/)?(\*+|index\.[jt]s)$/.test(String(pattern));
  return (
    filter.length === 0 || (filter.some(excludesEntry) && !filter.some((each) => /^\+/.test(String(each))))
  );
}

/** Pi still finds a user's package where older releases installed it, among npm's global ones. */
function folderOf(source: string, base: string, { agentDir, home }: Places): string {
  const folder = installFolder(source, base, home);
  const name = base === agentDir && !isFolder(folder) && npmNameOf(source);
  const older = name && join(globalDirectory.npm.packages, name);
  return older && isFolder(older) ? older : folder;
}

/** Pi asks about trust only in a project that has one of these. */
const needTrust = [
  "settings.json",
  "mcp.json",
  "extensions",
  "skills",
  "prompts",
  "themes",
  "SYSTEM.md",
  "APPEND_SYSTEM.md",
];

/** Whether Pi trusts this project. Undefined where it would ask. A saved decision comes before the user's default. */
export function projectTrust({ agentDir, cwd }: Places): boolean | undefined {
  if (!needTrust.some((name) => isPresent(join(cwd, ".pi", name)))) return true;
  const decisions = peekJson(join(agentDir, "trust.json")) ?? {};
  const saved = selfAndAncestors(realPath(cwd))
    .map((folder) => decisions[folder])
    .find((decision) => typeof decision === "boolean");
  const usual = peekJson(piSettingsIn(agentDir))?.defaultProjectTrust;
  return saved ?? (usual === "always" || usual === "never" ? usual === "always" : undefined);
}
