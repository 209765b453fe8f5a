import { join } from "node:path";
import { usualRoleFolders } from "../../../spec/check-constants.ts";
import { allHosts } from "../../descriptions/named-host.ts";
import { isFolder, isPresent, pathBelow } from "../../files/paths.ts";
import { findPack } from "../../packs/find-pack.ts";
import { readerOf } from "../../roles/dialects/reader.ts";
import { roleFoldersIn } from "../../roles/locations.ts";
import { walkMarkdown } from "../../roles/walk.ts";
import type { Kind, Run } from "../kind.ts";
import { checkRoleFiles } from "../role-files.ts";
import { hostWithSection, setUpAt } from "./pi-settings.ts";

const dataFile = /\.(json[cl5]?|ya?ml|toml)$/i;

export const roleKind: Kind = {
  takes: (path, isFolder, run) => (isFolder ? foldersToSearch(path, run).length > 0 : !dataFile.test(path)),
  async check(paths, run) {
    const named = new Set(paths.filter((path) => path.endsWith(".md") || !isFolder(path)));
    const found: string[][] = [];
    for (const folder of paths.filter((path) => !named.has(path)))
      found.push(await markdownToCheck(folder, run));
    return checkRoleFiles([...named, ...found.flat()], run, named);
  },
};

/** A host's settings can add folders, and leave some out. */
async function markdownToCheck(folder: string, run: Run): Promise<string[]> {
  const setUp = setUpAt(folder, run);
  const host = hostWithSection(setUp, run);
  const own =
    host &&
    (await (
      await import("../../catalog/host-settings/host-settings.ts")
    ).hostSettings(readerOf(host), setUp, run.files));
  const extra = (own?.extraFolders ?? [])
    .map(({ path }) => path)
    .filter((path) => pathBelow(folder, path) && isFolder(path));
  const usual = foldersToSearch(folder, run).filter((each) => extra.length === 0 || each !== folder);
  return [...usual, ...extra].flatMap((each) => walkMarkdown(each)).filter((file) => !own?.isExcluded(file));
}

/** In a project or a package, only its role folders: its other Markdown is documentation. */
function foldersToSearch(folder: string, run: Run): string[] {
  const ofChosenHosts = roleFoldersIn(folder, run.selection?.hosts ?? [], run);
  const located = ofChosenHosts.length > 0 ? ofChosenHosts : roleFoldersIn(folder, allHosts(), run);
  // A dotfiles repository keeps its roles in a copy of the agent folder.
  located.push(...roleFoldersIn(join(folder, ".pi", "agent"), allHosts(), run));
  if (!isPresent(join(folder, "package.json"))) return located.length > 0 ? located : [folder];
  const isLeftToPackKind = !run.isKindForced && findPack(folder) !== undefined;
  return isLeftToPackKind
    ? located
    : [...located, ...usualRoleFolders.map((name) => join(folder, name)).filter(isFolder)];
}
