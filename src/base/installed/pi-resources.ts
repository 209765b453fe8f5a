// The extensions and skills that Pi loads, without running Pi. A test holds this to Pi's own package manager.

import { homedir } from "node:os";
import { basename, dirname, join, relative, resolve, sep } from "node:path";
import picomatch from "picomatch";
import { globSync } from "tinyglobby";
import type { Places } from "../files/paths.ts";
import {
  isFile,
  isFolder,
  isPresent,
  namesIn,
  peekJson,
  realPath,
  resolveTyped,
  selfAndAncestors,
} from "../files/paths.ts";
import { groupBy } from "../group-by.ts";
import type { JsonObject } from "../json.ts";
import { atPointer } from "../json-pointer.ts";
import { isRemote } from "./install-folder.ts";
import type { SettingsPackage } from "./pi-settings.ts";
import { listedPackages, trustedSettingsFiles } from "./pi-settings.ts";

export type ResourceKind = "extensions" | "skills";

export interface Resource {
  path: string;
  isOn: boolean;
  /** Absent for one that is in no package. */
  from?: SettingsPackage;
}

/** In Pi's order. Where several entries reach one file, the first decides. */
export function piResources(kind: ResourceKind, places: Places): Resource[] {
  const packaged = listedPackages(places).flatMap((from) =>
    resourcesOf(kind, from).map((each) => ({ ...each, from })),
  );
  return localResources(kind, places, packaged);
}

/** Those that the settings name, and those in Pi's usual folders, after any that come `before`. */
export function localResources(kind: ResourceKind, places: Places, before: Resource[] = []): Resource[] {
  const { cwd, home } = places;
  const settings = trustedSettingsFiles(places)
    .toReversed()
    .map((file) => ({ base: dirname(file), entries: stringsIn(peekJson(file)?.[kind]) ?? [] }));
  const named = settings.flatMap(({ base, entries }) => {
    const isPattern = (entry: string): boolean => isOverride(entry) || isGlob(entry);
    const paths = entries
      .filter((entry) => !isPattern(entry))
      .map((entry) => resolveTyped(base, entry.trim(), home));
    return filtered(
      paths.flatMap((path) => filesAt(kind, path)),
      entries.filter(isPattern),
      base,
    );
  });
  const found = settings.flatMap(({ base, entries }, index) => {
    const overrides = entries.filter(isOverride);
    const above = selfAndAncestors(cwd);
    const repository = above.findIndex((folder) => isPresent(join(folder, ".git")));
    const ofProject = above.slice(0, repository + 1 || undefined).filter((folder) => folder !== home);
    const shared = kind !== "skills" ? [] : index === settings.length - 1 ? [home] : ofProject;
    return [
      ...filtered(filesAt(kind, join(base, kind)), overrides, base),
      ...shared.flatMap((folder) =>
        filtered(skillFiles(join(folder, ".agents", "skills"), "nested"), overrides, join(folder, ".agents")),
      ),
    ];
  });
  return firstOn([...before, ...named, ...found]);
}

function firstOn(resources: Resource[]): Resource[] {
  return [...groupBy(resources, ({ path }) => realPath(path)).values()]
    .map(([first]) => first)
    .filter(({ isOn }) => isOn);
}

/** Whether the settings leave on any extension of the package in this folder, even before it is installed. */
export function hasExtensionOn(folder: string, listed: SettingsPackage[]): boolean {
  const entries = listed.filter((each) => each.folder === folder);
  const known = entries.flatMap((each) => resourcesOf("extensions", each));
  if (known.length > 0) return firstOn(known).length > 0;
  return (declared("extensions", folder) ?? ["index.ts", "index.js"]).every((name) => {
    const decided = entries.flatMap(({ filter }) =>
      chosen([resolve(folder, name)], "extensions", folder, filter),
    );
    return firstOn(decided).length > 0;
  });
}

export function resourcesOf(
  kind: ResourceKind,
  { folder, filter, source = folder }: Partial<SettingsPackage> & { folder: string },
): Resource[] {
  // A local file, or a folder that holds nothing usual, is itself an extension.
  const asExtension =
    kind === "extensions" && !isRemote(source) && isPresent(folder) ? [{ path: folder, isOn: true }] : [];
  if (!isFolder(folder)) return asExtension;
  const kinds = ["extensions", "skills", "prompts", "themes"];
  const hasManifest = kinds.some((each) => declared(each, folder));
  if (!filter && !hasManifest && !kinds.some((each) => isPresent(join(folder, each)))) return asExtension;
  const entries = declared(kind, folder);
  const isChosen = filter?.autoload === false || filter?.[kind] !== undefined;
  const takesUsual = filter ? !entries || (isChosen && entries.length === 0) : !hasManifest;
  const files = (takesUsual ? [kind] : (entries ?? []))
    .filter((entry) => !isOverride(entry))
    .flatMap((entry) =>
      isGlob(entry)
        ? globSync(entry, { cwd: folder, onlyFiles: false, expandDirectories: false }).sort()
        : entry,
    )
    .flatMap((entry) => filesAt(kind, resolve(folder, entry)));
  const offered = filtered(files, entries?.filter(isOverride) ?? [], folder).filter(({ isOn }) => isOn);
  return chosen(
    offered.map(({ path }) => path),
    kind,
    folder,
    filter,
  );
}

function chosen(files: string[], kind: ResourceKind, folder: string, filter: JsonObject = {}): Resource[] {
  const patterns = stringsIn(filter[kind]);
  if (filter.autoload !== false)
    return patterns?.length === 0
      ? files.map((path) => ({ path, isOn: false }))
      : filtered(files, patterns ?? [], folder);
  return files.flatMap((path) => {
    const last = patterns?.findLast((pattern) => matches(path, pattern, folder));
    return last === undefined ? [] : [{ path, isOn: !/^[-!]/.test(last) }];
  });
}

/** Plain patterns choose and `!` excludes. Then `+` adds one exact path, and `-` takes one away. */
function filtered(files: string[], patterns: string[], base: string): Resource[] {
  const signOf = (pattern: string): string => (isOverride(pattern) ? pattern.charAt(0) : "");
  return files.map((path) => {
    const has = (sign: string): boolean =>
      patterns.some((each) => signOf(each) === sign && matches(path, each, base));
    return { path, isOn: !has("-") && (has("+") || (!has("!") && (patterns.every(isOverride) || has("")))) };
  });
}

function matches(file: string, signed: string, base: string): boolean {
  const pattern = signed.replace(/^[-+!]/, "").replace(/^~(?=\/)/, () => homedir());
  const paths = basename(file) === "SKILL.md" ? [file, dirname(file)] : [file];
  const ways = paths.flatMap((path) => [relative(base, path), path]).map((way) => way.replaceAll(sep, "/"));
  if (/^[-+]/.test(signed)) return ways.includes(pattern.replace(/^\.\//, ""));
  // Pi's matcher takes `./` literally, so that it matches nothing.
  if (pattern === "" || pattern.startsWith("./")) return false;
  return [...ways, ...paths.map((path) => basename(path))].some((way) => picomatch.isMatch(way, pattern));
}

const isOverride = (entry: string): boolean => /^[-+!]/.test(entry);
const isGlob = (entry: string): boolean => /[*?]/.test(entry);

function stringsIn(value: unknown): string[] | undefined {
  return Array.isArray(value) && value.every((each) => typeof each === "string") ? value : undefined;
}

/** The entries that the manifest in this folder has for one kind. */
export function declared(kind: string, folder: string): string[] | undefined {
  return stringsIn(atPointer(peekJson(join(folder, "package.json")), `/pi/${kind}`));
}

function filesAt(kind: ResourceKind, path: string): string[] {
  if (!isFolder(path)) return [path].filter(isFile);
  if (kind === "skills") return skillFiles(path, "top");
  const own = entryFiles(path);
  return own.length > 0
    ? own
    : visibleIn(path).flatMap((each) =>
        isFolder(each) ? entryFiles(each) : /\.[jt]s$/.test(each) ? [each] : [],
      );
}

function entryFiles(folder: string): string[] {
  const named = (declared("extensions", folder) ?? [])
    .map((entry) => resolve(folder, entry))
    .filter(isPresent);
  return named.length > 0
    ? named
    : ["index.ts", "index.js"]
        .map((name) => join(folder, name))
        .filter(isFile)
        .slice(0, 1);
}

export function visibleIn(folder: string): string[] {
  return namesIn(folder)
    .filter((name) => !name.startsWith(".") && name !== "node_modules")
    .map((name) => join(folder, name));
}

/** Each SKILL.md below a folder. `loose` says where any other Markdown file is a skill too. */
export function skillFiles(root: string, loose: "top" | "nested"): string[] {
  const seen = new Set<string>();
  const below = (folder: string): string[] => {
    if (seen.has(realPath(folder))) return [];
    seen.add(realPath(folder));
    if (isFile(join(folder, "SKILL.md"))) return [join(folder, "SKILL.md")];
    const takesLoose = (folder === root) === (loose === "top");
    return visibleIn(folder).flatMap((path) =>
      isFolder(path) ? below(path) : takesLoose && path.endsWith(".md") && isFile(path) ? [path] : [],
    );
  };
  return below(root);
}
