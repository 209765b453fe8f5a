// What rolecall keeps between runs, outside any project. Losing it costs only time.
import { createHash } from "node:crypto";
import { readFileSync, rmSync, statSync } from "node:fs";
import { homedir } from "node:os";
import { basename, dirname, isAbsolute, join, resolve, sep } from "node:path";
import { messageOf } from "../errors.ts";
import { isFolder, namesIn, peekJson, realPath, selfAndAncestors } from "../files/paths.ts";
import { putScratchFile } from "../files/write-file.ts";
import { extensionTexts } from "./extension-texts.ts";
import { dependenciesOf } from "./pi-package.ts";
import { declared } from "./pi-resources.ts";

/** A hash of rolecall's sources, which the bundler puts in. */
declare const rolecallBuild: string | undefined;
export const build = typeof rolecallBuild === "string" ? rolecallBuild : "unbundled";

function stateFolder(): string {
  const { ROLECALL_STATE_DIR, XDG_STATE_HOME, LOCALAPPDATA } = process.env;
  const usual = [XDG_STATE_HOME, LOCALAPPDATA].find((path) => path && isAbsolute(path));
  return resolve(ROLECALL_STATE_DIR || join(usual ?? join(homedir(), ".local", "state"), "rolecall"));
}

/** The place of one kind of thing for one owner, such as a host's folder. Nothing is made there. */
export function statePath(kind: string, owner: string): string {
  return join(stateFolder(), kind, hashOf(owner).slice(0, 12));
}

const isStateName = (name: string): boolean => /^[0-9a-f]{12}(\.json)?$/.test(name);

const keptMs = 30 * 24 * 60 * 60 * 1000;

/** An owner that is renamed, or lay in a temporary folder, never comes back for what it left. */
export function forgetOld(kind: string): void {
  const folder = join(stateFolder(), kind);
  for (const path of namesIn(folder)
    .filter(isStateName)
    .map((name) => join(folder, name))) {
    const { mtimeMs = Date.now() } = statSync(path, { throwIfNoEntry: false }) ?? {};
    if (Date.now() - mtimeMs > keptMs) rmSync(path, { recursive: true, force: true });
  }
}

/** Names a remembered value. Each owner has one of each kind, so a new value replaces the old. */
export interface Memory {
  kind: string;
  owner: string;
  /** All that the value depends on, as JSON data. rolecall's build is added. */
  key: unknown;
}

/** Undefined where nothing is remembered under this key, or the file was damaged. */
export function recall<Value>({ kind, owner, key }: Memory): Value | undefined {
  const entry = peekJson(`${statePath(kind, owner)}.json`);
  // The seal shows that this build wrote the value, so it has this build's type.
  return entry?.seal === hashOf([build, key, entry?.value]) ? (entry.value as Value) : undefined;
}

/** Returns why the value could not be stored, if it could not. */
export function remember({ kind, owner, key }: Memory, value: unknown): string | undefined {
  const entry = { owner, seal: hashOf([build, key, value]), value };
  try {
    putScratchFile(`${statePath(kind, owner)}.json`, JSON.stringify(entry));
    return undefined;
  } catch (error) {
    return messageOf(error);
  }
}

/** Changes with any file of a package or lone extension, with what it imports, and with its dependencies, but not with what rolecall writes. */
export function fingerprintOf(path: string, isOutput?: (realFile: string) => boolean): string {
  const root = realPath(path);
  const state = realPath(stateFolder());
  const isState = (file: string): boolean => dirname(dirname(file)) === state && isStateName(basename(file));
  const seen = new Set<string>();
  const filesAt = (file: string): unknown => {
    const real = realPath(file);
    // A link to a folder above would give endless paths.
    if (seen.has(real) || isState(real) || isOutput?.(real)) return undefined;
    seen.add(real);
    if (!isFolder(real)) return contentOf(real);
    const names = namesIn(real).filter((name) => name !== ".git" && name !== "node_modules");
    const entries = names.flatMap((name) => {
      const content = filesAt(join(real, name));
      return content === undefined ? [] : [name, content];
    });
    return entries.length > 0 ? entries : undefined;
  };
  const packages = new Set([root]);
  const parts = [filesAt(root)];
  for (const folder of packages) {
    for (const found of installedDependencies(folder)) {
      packages.add(found);
      // A linked package is edited in place, and an installed one changes only with its manifest.
      parts.push(filesAt(found.split(sep).includes("node_modules") ? join(found, "package.json") : found));
    }
  }
  const entries = [root, join(root, "extensions"), ...declaredExtensions(root)];
  return hashOf([parts, [...extensionTexts(entries).values()]]);
}

function declaredExtensions(folder: string): string[] {
  return (declared("extensions", folder) ?? []).map((entry) => resolve(folder, entry));
}

function installedDependencies(folder: string): string[] {
  const manifest = peekJson(join(folder, "package.json")) ?? {};
  const names = (["dependencies", "optionalDependencies"] as const).flatMap((kind) =>
    Object.keys(dependenciesOf({ manifest }, kind)),
  );
  return names.flatMap((name) => {
    const found = selfAndAncestors(folder)
      .map((above) => join(above, "node_modules", name))
      .find(isFolder);
    return found ? realPath(found) : [];
  });
}

function contentOf(file: string): unknown {
  try {
    const stats = statSync(file);
    if (!stats.isFile()) return undefined;
    if (stats.size > 2 ** 22) return [stats.size, stats.mtimeMs];
    return createHash("sha256").update(readFileSync(file)).digest("hex");
  } catch {
    return undefined;
  }
}

function hashOf(data: unknown): string {
  return createHash("sha256").update(JSON.stringify(data)).digest("hex");
}
