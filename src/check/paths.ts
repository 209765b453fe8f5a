import { lstatSync, readFileSync, realpathSync, statSync } from "node:fs";
import { homedir } from "node:os";
import { dirname, isAbsolute, relative, resolve, sep } from "node:path";
import { isObject, type JsonObject } from "../json.ts";
import { draftOf } from "./drafts.ts";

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
    cwd: resolve(cwd),
    home: resolve(home),
    agentDir: resolve(chosen.replace(/^~(?=$|[\\/])/, () => home)),
  };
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

/** The path itself where it leads nowhere. */
export function realPath(path: string): string {
  try {
    return realpathSync(path);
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

/** A path as reports show it. */
export function shownPath(path: string, cwd: string): string {
  return (pathBelow(cwd, path) ?? path) || ".";
}

/** For files that only give a clue. Undefined where the file is absent or broken. */
export function peekJson(file: string): JsonObject | undefined {
  try {
    const text = draftOf(file) ?? (statSync(file).isFile() ? readFileSync(file, "utf8") : "");
    const value: unknown = JSON.parse(text.replace(/^\ufeff/, ""));
    return isObject(value) ? value : undefined;
  } catch {
    return undefined;
  }
}
