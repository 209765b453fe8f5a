import { join, resolve } from "node:path";
import { globSync } from "tinyglobby";
import { usualRoleFolders } from "../../../spec/check-constants.ts";
import { allHosts } from "../../base/descriptions/named-host.ts";
import { packageNameOf } from "../../base/descriptions/resolve-host.ts";
import { readSource } from "../../base/diagnostics/source.ts";
import { isFolder, isPresent, pathBelow, peekJson } from "../../base/files/paths.ts";
import { extensionTexts } from "../../base/installed/extension-texts.ts";
import { hostOfPackage } from "../../base/installed/host-of-package.ts";
import { isAgentFolder } from "../../base/installed/set-up.ts";
import { isObject, type JsonObject } from "../../base/json.ts";
import { looksLikeRole } from "../roles/check-role.ts";
import type { Reader } from "../roles/dialects/reader.ts";
import { walkAsHost, walkMarkdown } from "../roles/walk.ts";
import { registeredPaths, seemsToCopy, seemsToListen } from "./extension-source.ts";
import { atKey, manifestRoleKeys, stringsAt } from "./read-manifest.ts";

/** What a package's files show about its roles, without running its code. */
export interface Pack {
  folder: string;
  /** Empty where package.json is absent or broken. */
  manifest: JsonObject;
  /** The extension files that name the discovery channel. */
  listeners: string[];
  /** What they appear to register; else the usual role folders. */
  registered: string[];
  /** The folders that the manifest names for any host. */
  declared: string[];
  /** The folders that an extension appears to copy into a user's role folder. */
  copied: string[];
  /** All of those. */
  rolePaths: string[];
}

function declaredPaths({ folder, manifest }: Pick<Pack, "folder" | "manifest">, keys: string[]): string[] {
  return (
    keys
      .flatMap((key) => stringsAt(manifest, key))
      .map((path) => resolve(folder, path))
      // A folder above the pack may be the whole disk.
      .filter((path) => isFolder(path) && !pathBelow(path, folder))
  );
}

export function readPack(folder: string): Pack {
  const manifest = peekJson(join(folder, "package.json")) ?? {};
  const declared = declaredPaths({ folder, manifest }, manifestRoleKeys());
  const entries =
    atKey(manifest, "pi.extensions") === undefined ? ["extensions"] : stringsAt(manifest, "pi.extensions");
  const texts = [...extensionTexts(entries.map((entry) => resolve(folder, entry)))];
  const listeners = texts.filter(([, text]) => seemsToListen(text)).map(([file]) => file);
  const copied = texts.some(([, text]) => seemsToCopy(text)) ? likeliestRoleFolder(folder, true) : [];
  const seen = listeners.flatMap(registeredPaths);
  const hasOnlyOtherWays = declared.length + copied.length > 0 && listeners.length === 0;
  const registered = seen.length > 0 || hasOnlyOtherWays ? [...new Set(seen)] : likeliestRoleFolder(folder);
  const rolePaths = [...new Set([...registered, ...declared, ...copied])];
  return { folder, manifest, listeners, registered, declared, copied, rolePaths };
}

/** One of the usual role folders, or none. If `isDeep`, it may lie in another, such as `assets`. */
function likeliestRoleFolder(cwd: string, isDeep = false): string[] {
  const atTop = usualRoleFolders.map((name) => join(cwd, name));
  const options = { cwd, onlyDirectories: true, expandDirectories: false, ignore: "{node_modules,test*}/*" };
  const patterns = usualRoleFolders.map((name) => `*/${name}`);
  const below = isDeep ? globSync(patterns, options).sort() : [];
  const folders = [...atTop, ...below.map((path) => resolve(cwd, path))].filter(isFolder);
  if (folders.length < 2) return folders;
  const withRoles = folders.find((folder) =>
    walkMarkdown(folder).some((file) => looksLikeRole(readSource(file))),
  );
  return withRoles ? [withRoles] : folders.slice(0, 1);
}

/** The package in this folder, if it is a role pack. A host's own package is none. */
export function findPack(folder: string): Pack | undefined {
  if (!isPresent(join(folder, "package.json")) || hostOfPackage(folder)) return undefined;
  const pack = readPack(folder);
  const { manifest, listeners, rolePaths } = pack;
  const peers = isObject(manifest.peerDependencies) ? manifest.peerDependencies : {};
  const namesHost = allHosts().some((host) => packageNameOf(host) in peers) || declaresRoles(pack);
  const isForPi =
    "pi" in manifest ||
    stringsAt(manifest, "keywords").includes("pi-package") ||
    Object.keys(manifest).length === 0;
  return namesHost ||
    isBrokenPack(pack) ||
    listeners.length > 0 ||
    (isForPi && rolePaths.length > 0 && !isAgentFolder(folder))
    ? pack
    : undefined;
}

/** A manifest that cannot be parsed names no role folder, and must be reported all the same. */
function isBrokenPack({ folder, manifest }: Pack): boolean {
  if (Object.keys(manifest).length > 0) return false;
  const { text = "", decoded = text } = readSource(join(folder, "package.json"));
  return /"pi(-package|-subagents)?"/.test(decoded);
}

/** The folders and files that this host gets from the pack. */
export function rolePathsFor(pack: Pack, reader: Reader): string[] {
  return copiesFor(pack, reader) ? pack.copied : pathsAskedFor(pack, reader);
}

function pathsAskedFor(pack: Pack, { packs }: Reader): string[] {
  if (!packs) return [];
  return packs.manifestKeys ? declaredPaths(pack, packs.manifestKeys) : pack.registered;
}

/** Whether this host gets the roles only as copies, and so reads them as a user's own. */
export function copiesFor(pack: Pack, reader: Reader): boolean {
  return pack.copied.length > 0 && pathsAskedFor(pack, reader).length === 0;
}

/** Whether Pi finds an extension, a skill, a prompt or a theme declared, or in its usual folder. */
export function offersPi({ folder, manifest }: Pick<Pack, "folder" | "manifest">): boolean {
  return ["extensions", "skills", "prompts", "themes"].some(
    (kind) => atKey(manifest, `pi.${kind}`) !== undefined || isPresent(join(folder, kind)),
  );
}

export function declaresRoles({ manifest }: Pick<Pack, "manifest">): boolean {
  return manifestRoleKeys().some((key) => atKey(manifest, key) !== undefined);
}

/** The role files that this host opens in the pack. */
export function roleFilesFor(pack: Pack, reader: Reader): string[] {
  return rolePathsFor(pack, reader).flatMap((root) =>
    isFolder(root) ? walkAsHost(root, reader.scan) : [root],
  );
}

/** Everything in the pack that a person might take for a role file. */
export function markdownIn({ rolePaths }: Pack): string[] {
  return rolePaths.flatMap((root) => (isFolder(root) ? walkMarkdown(root) : [root]));
}
