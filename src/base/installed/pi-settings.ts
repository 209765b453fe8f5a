import { existsSync } from "node:fs";
import { dirname, join, relative } from "node:path";
import globalDirectory from "global-directory";
import { piDefaultTools } from "../../../spec/profiles/catalog/vocabulary.ts";
import { messageOf } from "../errors.ts";
import { isFolder, namesIn, type Places, peekJson, pisRealPath, selfAndAncestors } from "../files/paths.ts";
import { readUtf8 } from "../files/read-text.ts";
import type { JsonObject } from "../json.ts";
import { isObject } from "../json.ts";
import { installFolder, isRemote, npmNameOf } from "./install-folder.ts";
import { runningPi } from "./running-pi.ts";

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
  /** Its entry, where that is an object, which may choose among its resources. */
  filter?: JsonObject;
}

/** The packages in Pi's settings that are on disk, the project's first unless it is distrusted. Runs neither Pi nor npm. */
export function settingsPackages(places: Places): SettingsPackage[] {
  return listedPackages(places).filter(({ folder }) => isFolder(folder));
}

/** The same, with those that are not installed. A project's entry replaces the user's for the same package. */
export function listedPackages(places: Places): SettingsPackage[] {
  const [ofUser = [], ofProject = []] = trustedSettingsFiles(places).map((settingsFile) =>
    packageEntries(settingsFile).flatMap((entry) =>
      sourceOf(entry).map((source) => {
        const folder = folderOf(source, dirname(settingsFile), places);
        const identity = isRemote(source) ? installFolder(source, "", places.home) : folder;
        return { source, folder, settingsFile, identity, filter: isObject(entry) ? entry : undefined };
      }),
    ),
  );
  const users = new Map(ofUser.toReversed().map((each) => [each.identity, each]));
  const projects = new Map(ofProject.map((each) => [each.identity, each]));
  // With `autoload: false`, it only amends the user's entry.
  const amends = (each?: SettingsPackage): boolean => each?.filter?.autoload === false;
  return [
    ...[...projects.values()].map((each) => ({
      ...each,
      folder: (amends(each) && users.get(each.identity)?.folder) || each.folder,
    })),
    ...ofUser.filter(
      (each) =>
        users.get(each.identity) === each &&
        (!projects.has(each.identity) || amends(projects.get(each.identity))),
    ),
  ];
}

/** The tools of a session that has no list. A project's plain names replace the user's, and `+name` and `-name` amend them. */
export function defaultTools(places: Places): string[] {
  const amends = (entry: unknown): boolean => /^[+-]/.test(String(entry));
  const [ofUser, ofProject] = trustedSettingsFiles(places).map((file) => peekJson(file)?.defaultTools);
  const isAppended = Array.isArray(ofUser) && Array.isArray(ofProject) && ofProject.every(amends);
  const merged = isAppended ? [...ofUser, ...ofProject] : (ofProject ?? ofUser ?? piDefaultTools);
  const entries = Array.isArray(merged) ? merged.filter((entry) => typeof entry === "string") : [];
  const plain = entries.filter((entry) => !amends(entry));
  return entries
    .filter(amends)
    .reduce(amended, plain.length > 0 || entries.length === 0 ? plain : piDefaultTools);
}

function amended(tools: string[], entry: string): string[] {
  const others = tools.filter((tool) => tool !== entry.slice(1));
  return entry.startsWith("+") ? [...others, entry.slice(1)] : others;
}

/** The packages in a `node_modules`. */
export function packagesIn(folder: string): string[] {
  return namesIn(folder)
    .filter((name) => !name.startsWith("."))
    .flatMap((name) => (name.startsWith("@") ? packagesIn(join(folder, name)) : join(folder, name)));
}

/** What `npm install --global` has put on this machine. A host that looks there does not while Pi is offline. */
export function globalPackages(): string[] {
  return /^(1|true|yes)$/i.test(process.env.PI_OFFLINE ?? "") ? [] : packagesIn(globalDirectory.npm.packages);
}

/** Pi still finds a user's package where older releases installed it, among npm's global ones. */
function folderOf(source: string, base: string, { agentDir, home }: Places): string {
  const folder = installFolder(source, base, home);
  const name = base === agentDir && !isFolder(folder) && npmNameOf(source);
  const older = name && join(globalDirectory.npm.packages, name);
  return older && isFolder(older) ? older : folder;
}

/** Pi asks about trust in a project that has one of these, or skills in `.agents`. */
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

/** Whether Pi trusts this project. Undefined where it would ask. A saved decision comes first. */
export function projectTrust({ agentDir, cwd, home }: Places): boolean | undefined {
  if (runningPi.trustsProject !== undefined) return runningPi.trustsProject;
  const decisions = peekJson(join(agentDir, "trust.json")) ?? {};
  const folders = selfAndAncestors(pisRealPath(cwd));
  // On Windows, `relative` ignores letter case, as Pi does.
  const saved = folders
    .flatMap((folder) => Object.keys(decisions).filter((key) => relative(key, folder) === ""))
    .map((key) => decisions[key])
    .find((decision) => typeof decision === "boolean");
  const asks =
    needTrust.some((name) => existsSync(join(cwd, ".pi", name))) ||
    folders.some(
      (folder) => relative(folder, pisRealPath(home)) !== "" && existsSync(join(folder, ".agents", "skills")),
    );
  if (saved !== undefined || !asks) return saved ?? true;
  const usual = peekJson(piSettingsIn(agentDir))?.defaultProjectTrust;
  return usual === "always" || usual === "never" ? usual === "always" : undefined;
}
