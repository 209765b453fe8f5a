import { join } from "node:path";
import { usualRoleFolders } from "../../../spec/check-constants.ts";
import { allHosts } from "../../descriptions/named-host.ts";
import { isFolder, isPresent } from "../../files/paths.ts";
import { findPack } from "../../packs/find-pack.ts";
import { roleFoldersIn } from "../../roles/locations.ts";
import { walkMarkdown } from "../../roles/walk.ts";
import type { Kind, Run } from "../kind.ts";
import { checkRoleFiles } from "../role-files.ts";

const dataFile = /\.(json[cl5]?|ya?ml|toml)$/i;

export const roleKind: Kind = {
  takes: (path, isFolder, run) => (isFolder ? foldersToSearch(path, run).length > 0 : !dataFile.test(path)),
  check(paths, run) {
    const named = new Set(paths.filter((path) => path.endsWith(".md") || !isFolder(path)));
    const folders = paths
      .filter((path) => !named.has(path))
      .flatMap((folder) => foldersToSearch(folder, run));
    return checkRoleFiles([...named, ...folders.flatMap((folder) => walkMarkdown(folder))], run, named);
  },
};

/** In a project or a package, only its role folders: its other Markdown is documentation. */
function foldersToSearch(folder: string, run: Run): string[] {
  const ofChosenHosts = roleFoldersIn(folder, run.selection?.hosts ?? [], run);
  const located = ofChosenHosts.length > 0 ? ofChosenHosts : roleFoldersIn(folder, allHosts(), run);
  if (!isPresent(join(folder, "package.json"))) return located.length > 0 ? located : [folder];
  const isLeftToPackKind = !run.isKindForced && findPack(folder) !== undefined;
  return isLeftToPackKind
    ? located
    : [...located, ...usualRoleFolders.map((name) => join(folder, name)).filter(isFolder)];
}
