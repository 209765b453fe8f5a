import { join, resolve, sep } from "node:path";
import { settingsFileName } from "../../spec/check-constants.ts";
import { UsageError } from "../errors.ts";
import { draftOf } from "./drafts.ts";
import type { Kind, Run } from "./kind.ts";
import { allHosts } from "./named-host.ts";
import { isFolder, isPresent, selfAndAncestors } from "./paths.ts";
import { roleFoldersIn } from "./role/locations.ts";

/** The package or project that the working folder is in; else that folder itself. */
export function currentProject(run: Run): string {
  const isRoot = (folder: string): boolean =>
    ["package.json", settingsFileName, ".git"].some((name) => isPresent(join(folder, name))) ||
    roleFoldersIn(folder, allHosts(), run).length > 0;
  const folders = selfAndAncestors(run.cwd);
  const belowHome = folders.includes(run.home) ? folders.slice(0, folders.indexOf(run.home)) : folders;
  return belowHome.find(isRoot) ?? run.cwd;
}

/** The paths that an argument names: itself where it exists, else what it matches as a glob. */
export async function expandArgument(argument: string, { cwd }: Pick<Run, "cwd">): Promise<string[]> {
  const path = resolve(cwd, argument);
  if (argument !== "" && (isPresent(path) || draftOf(path) !== undefined)) return [path];
  const { glob, isDynamicPattern } = await import("tinyglobby");
  const pattern = argument.replaceAll(sep, "/");
  if (pattern === "" || !isDynamicPattern(pattern))
    throw new UsageError(`${argument || "An empty path"} does not exist.`);
  const ignore = ["node_modules", ".git"]
    .filter((name) => !pattern.includes(name))
    .map((name) => `**/${name}/**`);
  const found = await glob(pattern, {
    cwd,
    absolute: true,
    dot: true,
    onlyFiles: false,
    expandDirectories: false,
    ignore,
  });
  if (found.length === 0) throw new UsageError(`${argument} matches no file.`);
  return found.map((match) => resolve(match)).sort();
}

export function kindsFor(path: string, kinds: Kind[], run: Run): Kind[] {
  if (run.isKindForced) return kinds;
  const isFolderPath = isFolder(path);
  if (isFolderPath) {
    const owner = kinds.find((kind) => kind.ownsFolders && kind.claims(path, true, run));
    return owner ? [owner] : kinds.filter((kind) => kind.claims(path, true, run));
  }
  const first = kinds.find((kind) => kind.claims(path, false, run));
  return first ? [first] : [];
}
