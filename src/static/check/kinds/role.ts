import { join, relative, sep } from "node:path";
import { usualRoleFolders } from "../../../../spec/check-constants.ts";
import { isFolder, isPresent, pathBelow } from "../../../base/files/paths.ts";
import { knownHosts } from "../../../base/installed/learnt-hosts.ts";
import { projectSettingsFile } from "../../../base/installed/pi-settings.ts";
import { agentFolderIn } from "../../../base/installed/set-up.ts";
import { findPack } from "../../packs/find-pack.ts";
import { looksLikeRole } from "../../roles/check-role.ts";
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
  const files = [...usual, ...extra]
    .flatMap((each) => walkMarkdown(each))
    .filter((file) => !own?.isExcluded(file));
  // A whole repository also holds documents and skills, which nobody meant as roles.
  const isRepository = usual.includes(folder) && isPresent(join(folder, ".git"));
  return isRepository ? files.filter((file) => mayBeRole(file, folder, run)) : files;
}

function mayBeRole(file: string, repository: string, { files }: Run): boolean {
  const steps = relative(repository, file).split(sep);
  if (steps.includes("skills")) return false;
  const source = files.read(file);
  return (
    steps.some((name) => usualRoleFolders.includes(name)) ||
    source.text === undefined ||
    looksLikeRole(source)
  );
}

/** In a project or a package, only its role folders: its other Markdown is documentation. */
function foldersToSearch(folder: string, run: Run): string[] {
  const known = knownHosts(setUpAt(folder, run));
  const ofChosenHosts = roleFoldersIn(folder, run.selection?.hosts ?? [], run);
  const located = ofChosenHosts.length > 0 ? ofChosenHosts : roleFoldersIn(folder, known, run);
  // A dotfiles repository keeps its roles in a copy of the agent folder, beside skills and prompts.
  const agentDir = agentFolderIn(folder);
  if (agentDir) located.push(...roleFoldersIn(agentDir, known, { ...run, agentDir }));
  const isSetUp = located.length > 0 || agentDir || isPresent(projectSettingsFile(folder));
  if (!isSetUp && !isPresent(join(folder, "package.json"))) return [folder];
  const isLeftToPackKind = !run.isKindForced && findPack(folder) !== undefined;
  return isLeftToPackKind || (located.length > 0 && !isPresent(join(folder, "package.json")))
    ? located
    : [...located, ...usualRoleFolders.map((name) => join(folder, name)).filter(isFolder)];
}
