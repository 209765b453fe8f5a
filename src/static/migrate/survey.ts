import { basename, dirname, join, sep } from "node:path";
import { usualRoleFolders } from "../../../spec/check-constants.ts";
import { installFolders } from "../../../spec/upgrades.ts";
import { allHosts } from "../../base/descriptions/named-host.ts";
import {
  isFolder,
  isPresent,
  type Places,
  pathBelow,
  realPath,
  selfAndAncestors,
} from "../../base/files/paths.ts";
import { hostOfPackage } from "../../base/installed/host-of-package.ts";
import { isAgentFolder } from "../../base/installed/set-up.ts";
import { roleFolderAbove } from "../roles/locations.ts";
import { walk } from "../roles/walk.ts";

/** What there is to upgrade at a path. */
export interface Survey {
  root: string;
  /** The user's own files. One that is reached by several links is here once. */
  files: string[];
  /** Folders of installed hosts. Their files are not the user's. */
  hostPackages: string[];
  /** Whether the user said that the files are this upgrade's host's, wherever they are. */
  isHostNamed: boolean;
}

export function survey(root: string, hostNames: string[]): Omit<Survey, "isHostNamed"> {
  if (!isFolder(root)) return { root, files: [root], hostPackages: [] };
  if (hostOfPackage(root)) return { root, files: [], hostPackages: [root] };
  const hostPackages: string[] = [];
  const found = walk(root, {
    order: "listing",
    takes: (_path, isSubfolder) => !isSubfolder,
    enters(folder) {
      if (basename(folder) === "node_modules") {
        hostPackages.push(...hostNames.map((name) => join(folder, name)).filter(isPresent));
        return false;
      }
      const isHost = hostOfPackage(folder) !== undefined;
      if (isHost) hostPackages.push(folder);
      return !isHost && basename(folder) !== ".git";
    },
  });
  const installs = new Set(
    [...new Set(found.map((file) => dirname(file)))]
      .flatMap(selfAndAncestors)
      .filter((folder) => folder.startsWith(root + sep) && isInstallFolder(folder)),
  );
  const own = found.filter((file) => ![...installs].some((folder) => file.startsWith(folder + sep)));
  const files = [...new Map(own.toReversed().map((file) => [realPath(file), file])).values()].sort();
  return { root, files, hostPackages };
}

function isInstallFolder(folder: string): boolean {
  const parent = dirname(folder);
  return (
    Object.values(installFolders).includes(basename(folder)) &&
    (basename(parent) === ".pi" || isAgentFolder(parent))
  );
}

/** Such as `agents` in a dotfiles repository, which `check` finds too. Below a dot, it is another program's. */
export function isLooseRoleFolder(folder: string, root: string, places: Places): boolean {
  const steps = pathBelow(root, folder)?.split("/") ?? [];
  return (
    usualRoleFolders.includes(basename(folder)) &&
    !steps.some((step) => step.startsWith(".")) &&
    !allHosts().some((host) => roleFolderAbove(folder, host, places))
  );
}
