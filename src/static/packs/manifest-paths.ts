import { join, resolve } from "node:path";
import { isFolder, isPresent, namesIn, pathBelow } from "../../base/files/paths.ts";
import { folded } from "../../base/files/spelling.ts";
import type { JsonObject } from "../../base/json.ts";
import { quoted } from "../../base/phrases.ts";
import { installedFor, neededPackages } from "./dependencies.ts";
import { atKey, installScriptDoubt, manifestRoleKeys } from "./read-manifest.ts";

export interface PathProblem {
  code: "manifest-invalid" | "manifest-path-missing" | "manifest-path-outside";
  /** The way to it in package.json. */
  at: (string | number)[];
  cause: string;
  hint: string;
  /** The installed pack may not have this problem. */
  severity?: "warning";
}

interface Package {
  folder: string;
  manifest: JsonObject;
}

/** What is wrong with the paths that a manifest gives to Pi and to the hosts. */
export function manifestPathProblems(pack: Package): PathProblem[] {
  return ["pi.extensions", "pi.skills", ...manifestRoleKeys()].flatMap((key): PathProblem[] => {
    const value = atKey(pack.manifest, key);
    const at = key.split(".");
    if (value === undefined) return [];
    if (!Array.isArray(value)) {
      const cause = `"${key}" is not a list, and will be skipped without a message.`;
      const hint = `Write it like ${JSON.stringify([typeof value === "string" ? value : `./${at.at(-1)}`])}.`;
      return [{ code: "manifest-invalid", at, cause, hint }];
    }
    return value.flatMap((path, index) => {
      const problem = typeof path === "string" && problemOf(path, manifestRoleKeys().includes(key), pack);
      return problem ? [{ ...problem, at: [...at, index] }] : [];
    });
  });
}

function problemOf(path: string, isOfRoles: boolean, pack: Package): Omit<PathProblem, "at"> | undefined {
  const { folder } = pack;
  const missing = (cause: string, hint: string): Omit<PathProblem, "at"> => ({
    code: "manifest-path-missing",
    cause: `${quoted(path)} ${cause}`,
    hint,
  });
  const target = resolve(folder, path);
  if (/^[!+-]|[*?]/.test(path) && !isPresent(target))
    return isOfRoles
      ? missing("is a pattern, and the host takes it for a folder's name.", "Name the folder itself.")
      : undefined;
  if (/^([\\/~]|[a-z]:)/i.test(path) || pathBelow(folder, target) === undefined)
    return {
      code: "manifest-path-outside",
      cause: `${quoted(path)} is not a relative path within the package, so it will lead nowhere once that is installed.`,
      hint: "Keep the files in the package, and name them from package.json's folder.",
    };
  const onDisk = spelledAsOnDisk(folder, path);
  if (onDisk !== path && isPresent(resolve(folder, onDisk)))
    return missing(
      "differs from the disk in letter case, accents or slashes. On Linux it will be skipped without a message.",
      `Write ${quoted(onDisk)}.`,
    );
  const doubt = dependencyDoubt(target, pack) ?? installScriptDoubt(pack.manifest);
  if (!isPresent(target) && doubt) return { ...missing("does not exist.", doubt), severity: "warning" };
  if (!isPresent(target))
    return missing("does not exist, and will be skipped without a message.", stepToMake(path, pack));
  return isOfRoles && !isFolder(target)
    ? missing("is a file, and the host searches only folders.", "Name the folder that holds it.")
    : undefined;
}

/** Pi installs a pack's dependencies, so it is no fault that this checkout lacks one. */
function dependencyDoubt(target: string, pack: Package): string | undefined {
  const holds = (name: string): boolean =>
    pathBelow(join(pack.folder, "node_modules", name), target) !== undefined;
  const name = neededPackages(pack).find((each) => holds(each) && !installedFor(pack, each));
  return name && `The pack needs ${name}, which is not installed. Run "npm install" in its folder.`;
}

/** What its author can do about a path that is not there. */
function stepToMake(path: string, { manifest }: Package): string {
  if (/(^|\/)node_modules\//.test(path))
    return 'Correct the path, or name its package in "dependencies" and "bundleDependencies" and run "npm install".';
  const script = ["build", "prepack", "prepare"].find((name) => atKey(manifest, `scripts.${name}`));
  return script
    ? `Run "npm run ${script}" first, as rolecall runs no script, or correct the path.`
    : "Correct the path, or build the pack first.";
}

/** By the folders' listings, so that an author on macOS or Windows learns what Linux will not find. */
function spelledAsOnDisk(folder: string, path: string): string {
  const steps: string[] = [];
  for (const step of path.split(/[\\/]/)) {
    const names = namesIn(join(folder, ...steps));
    steps.push(names.includes(step) ? step : (names.find((name) => folded(name) === folded(step)) ?? step));
  }
  return steps.join("/");
}
