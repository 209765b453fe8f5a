import { join } from "node:path";
import { suppliedByPi } from "../../../spec/pi.ts";
import { isFolder, selfAndAncestors } from "../../base/files/paths.ts";
import { dependenciesOf, type PiPackage } from "../../base/installed/pi-package.ts";

export const npmName = /^(@\w[\w.-]*\/)?\w[\w.-]*$/;

/** The packages that the pack needs and that Pi does not supply. */
export function neededPackages(pack: Pick<PiPackage, "manifest">): string[] {
  return (["dependencies", "optionalDependencies", "peerDependencies"] as const)
    .flatMap((kind) => Object.keys(dependenciesOf(pack, kind)))
    .filter((name) => npmName.test(name) && !suppliedByPi.test(name));
}

/** Where Node finds a package from the pack's own folder. */
export function installedFor({ folder }: Pick<PiPackage, "folder">, name: string): string | undefined {
  return selfAndAncestors(folder)
    .map((each) => join(each, "node_modules", name))
    .find(isFolder);
}
