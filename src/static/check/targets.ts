import { dirname, join, resolve } from "node:path";
import { globSync, isDynamicPattern } from "tinyglobby";
import { settingsFileName } from "../../../spec/check-constants.ts";
import { allHosts } from "../../base/descriptions/named-host.ts";
import { disk, type Files } from "../../base/diagnostics/source.ts";
import { UsageError } from "../../base/errors.ts";
import { isFolder, isPresent, pathBelow, resolveTyped, selfAndAncestors } from "../../base/files/paths.ts";
import { isSamePath, withOwnName } from "../../base/files/spelling.ts";
import { roleFoldersIn } from "../roles/locations.ts";
import type { Kind, Run } from "./kind.ts";

/** The package or project that the working folder is in; else that folder itself. */
export function currentProject(run: Run): string {
  const isRoot = (folder: string): boolean =>
    ["package.json", settingsFileName, ".git"].some((name) => isPresent(join(folder, name))) ||
    roleFoldersIn(folder, allHosts(), run).length > 0;
  const folders = selfAndAncestors(run.cwd);
  const atHome = folders.findIndex((folder) => isSamePath(folder, run.home));
  return (atHome === -1 ? folders : folders.slice(0, atHome)).find(isRoot) ?? run.cwd;
}

/** The paths that an argument names: itself where it exists, else what it matches as a glob. */
export function expandArgument(
  argument: string,
  { cwd, home, files = disk }: { cwd: string; home?: string; files?: Files },
): string[] {
  if (argument === "") throw new UsageError("An empty path does not exist.");
  const path = resolveTyped(cwd, argument, home);
  if (files.has(path)) return [withOwnName(path)];
  // Folders that exist are no part of the pattern, whatever their names hold: "Program Files (x86)", "C:".
  const base = selfAndAncestors(dirname(path)).find(isFolder) ?? cwd;
  const pattern = pathBelow(base, path);
  if (!pattern || !isDynamicPattern(pattern)) throw new UsageError(`${argument} does not exist.`);
  const ignore = ["node_modules", ".git"]
    .filter((name) => !pattern.includes(name))
    .map((name) => `**/${name}/**`);
  const found = globSync(pattern, {
    cwd: base,
    dot: true,
    onlyFiles: false,
    expandDirectories: false,
    ignore,
  });
  if (found.length === 0) throw new UsageError(`${argument} matches no file.`);
  return found.map((match) => resolve(base, match)).sort();
}

const otherKind: Kind = {
  takes: () => true,
  check: async (paths, run) => (await import("./kinds/other.ts")).checkOtherFiles(paths, run),
};

export function kindsFor(path: string, kinds: Kind[], run: Run): Kind[] {
  if (run.isKindForced) return kinds;
  const isFolderPath = isFolder(path);
  if (isFolderPath) {
    const owner = kinds.find((kind) => kind.ownsFolders && kind.takes(path, true, run));
    return owner ? [owner] : kinds.filter((kind) => kind.takes(path, true, run));
  }
  return [kinds.find((kind) => kind.takes(path, false, run)) ?? otherKind];
}
