import { type Dirent, existsSync, readdirSync, realpathSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import type { RoleScan } from "../../../spec/generated/host-description.ts";
import { isFolder, pathBelow } from "../../base/files/paths.ts";

interface Walk {
  order: RoleScan["order"];
  takes(path: string, isFolder: boolean): boolean;
  enters(folder: string): boolean;
}

let collator: Intl.Collator | undefined;

export function compareNames(order: RoleScan["order"], left: string, right: string): number {
  if (order === "listing") return Buffer.compare(Buffer.from(left), Buffer.from(right));
  collator ??= new Intl.Collator();
  return collator.compare(left, right);
}

/** Follows links, and enters each real folder once. A folder that cannot be listed is returned itself. */
export function walk(folder: string, rules: Walk, visited = new Set<string>()): string[] {
  let entries: Dirent[];
  try {
    const real = realpathSync(folder);
    if (visited.has(real)) return [];
    visited.add(real);
    entries = readdirSync(folder, { withFileTypes: true });
  } catch {
    return [folder];
  }
  if (rules.order === "locale") entries.sort((left, right) => compareNames("locale", left.name, right.name));
  return entries.flatMap((entry) => {
    const path = join(folder, entry.name);
    const isSubfolder = entry.isDirectory() || (entry.isSymbolicLink() && isFolder(path));
    return [
      ...(rules.takes(path, isSubfolder) ? [path] : []),
      ...(isSubfolder && rules.enters(path) ? walk(path, rules, visited) : []),
    ];
  });
}

/** Everything below a folder that a person might take for a role file. */
export function walkMarkdown(folder: string): string[] {
  return walk(folder, {
    order: "listing",
    takes: (path) => /\.(md|markdown|md\.txt)$/i.test(path),
    enters: (path) => !["node_modules", ".git"].includes(basename(path)),
  });
}

/** The files that a host opens, in its order. `onSubfolder` hears of each one before it is listed. */
export function walkAsHost(root: string, scan: RoleScan, onSubfolder?: (folder: string) => void): string[] {
  return walk(root, {
    order: scan.order,
    takes: (path, isSubfolder) =>
      path.endsWith(".md") && !(isSubfolder && scan.recursive) && !isOtherFormat(path, root, scan),
    enters(folder) {
      const isSearched = scan.recursive === true && !isSkippedFolder(folder, scan);
      if (isSearched) onSubfolder?.(folder);
      return isSearched;
    },
  });
}

export function isSkippedFolder(
  folder: string,
  { skipFolders = [], skipFoldersWith = [] }: RoleScan,
): boolean {
  return (
    skipFolders.includes(basename(folder)) || skipFoldersWith.some((name) => existsSync(join(folder, name)))
  );
}

/** Markdown that the host knows to be something else, such as a skill. */
export function isOtherFormat(
  path: string,
  root: string,
  { skipSuffixes = [], skipPaths = [] }: RoleScan,
): boolean {
  const steps = (): string => `/${pathBelow(dirname(root), path)}`.toLowerCase();
  return (
    skipSuffixes.some((suffix) => path.endsWith(suffix)) ||
    skipPaths.some((run) => steps().includes(`/${run}/`))
  );
}
