import { lstatSync, readdirSync, readFileSync, realpathSync, statSync } from "node:fs";
import { homedir } from "node:os";
import { dirname, isAbsolute, join, relative, resolve, sep } from "node:path";
import { pathToFileURL } from "node:url";
import { type JsonObject, parseSavedObject } from "../json.ts";

/** The folders that stand for `{cwd}`, `{agentDir}` and `{home}`. */
export interface Places {
  cwd: string;
  agentDir: string;
  home: string;
}

/** What is not given is taken as Pi takes it. */
export function resolvePlaces({ cwd = ".", agentDir, home = homedir() }: Partial<Places>): Places {
  const chosen = agentDir ?? (process.env.PI_CODING_AGENT_DIR || "~/.pi/agent");
  return {
    cwd: resolveTyped(".", cwd, home),
    home: withCapitalDrive(resolve(home)),
    agentDir: resolveTyped(".", chosen, home),
  };
}

/** A path as a user typed it. The shells of Windows leave `~` as it is, and Pi takes Git Bash's `/c/` for a drive. */
export function resolveTyped(cwd: string, typed: string, home = homedir()): string {
  const native =
    sep === "/" ? typed : typed.replace(/^\/(?:mnt\/|cygdrive\/)?([a-z])(?:\/(?!.*\\)|$)/i, "$1:/");
  const path = native.replace(/^~(?=$|[\\/])/, () => home);
  return withCapitalDrive(resolve(cwd, path));
}

/** VS Code and its terminal write `c:`, and Windows itself `C:`. */
export function withCapitalDrive(path: string): string {
  return path.replace(/^[a-z]:/, (drive) => drive.toUpperCase());
}

export function isFolder(path: string): boolean {
  try {
    return statSync(path, { throwIfNoEntry: false })?.isDirectory() ?? false;
  } catch {
    return false;
  }
}

/** True for a dangling link too. */
export function isPresent(path: string): boolean {
  try {
    return lstatSync(path, { throwIfNoEntry: false }) !== undefined;
  } catch {
    return false;
  }
}

/** Sorted. None where the folder cannot be listed. */
export function namesIn(folder: string): string[] {
  try {
    return readdirSync(folder).sort();
  } catch {
    return [];
  }
}

/** Without links, and spelled as the disk has it. The path itself where it leads nowhere. */
export const realPath = (path: string): string => followed(path, realpathSync.native);

/** The same as Pi has it, which keeps the letter case, a short name and a mapped drive. */
export const pisRealPath = (path: string): string => followed(path, realpathSync);

function followed(path: string, follow: (path: string) => string): string {
  try {
    return follow(path);
  } catch {
    return path;
  }
}

export function selfAndAncestors(folder: string): string[] {
  return dirname(folder) === folder ? [folder] : [folder, ...selfAndAncestors(dirname(folder))];
}

/** The way from a folder to a path at or below it, with forward slashes; undefined for any other path. */
export function pathBelow(folder: string, path: string): string | undefined {
  const steps = path.startsWith(folder + sep) ? path.slice(folder.length + 1) : relative(folder, path);
  return steps.split(sep, 1)[0] === ".." || isAbsolute(steps) ? undefined : steps.replaceAll(sep, "/");
}

/** A report's path as a forge knows it: from the top of the repository, or else of `cwd`. Undefined for any other. */
export function pathInRepository(file: string, cwd = process.cwd()): string | undefined {
  const top = selfAndAncestors(cwd).find((folder) => isPresent(join(folder, ".git")));
  return pathBelow(top ?? cwd, resolve(cwd, file));
}

/** What stands between the steps of a path. On Windows it is a backslash, a slash, or in JSON two backslashes. */
export const separators = sep === "/" ? [sep] : [sep + sep, sep, "/"];

/** With any of those separators, or as a stack has it, in a URL. */
export function mentionsPath(text: string, path: string): boolean {
  const spellings = separators.map((each) => path.replace(/[\\/]/g, (found) => (sep === "/" ? found : each)));
  return [...spellings, pathToFileURL(path).href].some((spelling) => text.includes(spelling));
}

/** A path as reports show it. */
export function shownPath(path: string, cwd: string): string {
  return (pathBelow(cwd, path) ?? path) || ".";
}

/** For files that only give a clue. Undefined where the file is absent, unreadable or huge. */
export function peekText(file: string): string | undefined {
  try {
    const stats = statSync(file);
    return stats.isFile() && stats.size < 2 ** 24 ? readFileSync(file, "utf8") : undefined;
  } catch {
    return undefined;
  }
}

/** The same for a JSON object. Undefined where it is broken, too. */
export function peekJson(file: string): JsonObject | undefined {
  const text = peekText(file);
  return text === undefined ? undefined : parseSavedObject(text);
}

export function isFile(path: string): boolean {
  try {
    return statSync(path, { throwIfNoEntry: false })?.isFile() ?? false;
  } catch {
    return false;
  }
}
