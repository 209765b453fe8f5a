import { existsSync, readdirSync, realpathSync, statSync } from "node:fs";
import { basename, isAbsolute, join } from "node:path";
import { packagePath } from "../../package-root.ts";
import { messageOf, UsageError } from "../errors.ts";
import { pathBelow, resolveTyped } from "../files/paths.ts";
import { readUtf8 } from "../files/read-text.ts";
import { isObject, type JsonObject } from "../json.ts";

/** A package on disk that Pi can be told to load. */
export interface PiPackage {
  folder: string;
  /** What goes in Pi's `packages` setting. */
  source: string;
  /** The same with the user's filters, where their settings have any. */
  entry?: JsonObject;
  name: string;
  version?: string;
  /** Empty where there is no package.json. */
  manifest: JsonObject;
}

const referencePrefix = "reference:";

/** `location` is a folder, an extension file, or `reference:NAME` for a built-in host. */
export function openPackage(location: string): PiPackage {
  const path = location.startsWith(referencePrefix)
    ? referenceHostFolder(location)
    : resolveTyped(".", location);
  const stats = statSync(path, { throwIfNoEntry: false });
  if (!stats) throw new UsageError(`${location} does not exist.`);
  const folder = realpathSync(path);
  if (!stats.isDirectory()) {
    if (!/\.[cm]?[jt]s$/.test(folder))
      throw new UsageError(`${location} is a file. Name the package's folder.`);
    return { folder, source: folder, name: basename(folder), manifest: {} };
  }
  if (!existsSync(join(folder, "package.json"))) {
    // A bare extension folder, like Pi's examples. As a package, Pi would load only its prompts or skills.
    const entry = ["index.ts", "index.js"].map((file) => join(folder, file)).find(existsSync);
    return { folder, source: entry ?? folder, name: basename(folder), manifest: {} };
  }
  const manifest = readManifest(join(folder, "package.json"));
  const name = typeof manifest.name === "string" && manifest.name !== "" ? manifest.name : basename(folder);
  const version =
    typeof manifest.version === "string" && manifest.version !== "" ? manifest.version : undefined;
  return { folder, source: folder, name, version, manifest };
}

function referenceHostFolder(location: string): string {
  const known = readdirSync(packagePath("dist/reference/hosts")).map((name) => referencePrefix + name);
  if (!known.includes(location))
    throw new UsageError(`There is no ${location}. The built-in hosts are: ${known.join(", ")}.`);
  return packagePath("dist/reference/hosts", location.slice(referencePrefix.length));
}

// Strict JSON, because npm and Pi accept nothing else.
function readManifest(file: string): JsonObject {
  const text = readUtf8(file);
  try {
    const manifest: unknown = JSON.parse(text);
    if (isObject(manifest)) return manifest;
    throw new Error("it is not an object");
  } catch (error) {
    throw new UsageError(`${file} is not valid JSON: ${messageOf(error)}`);
  }
}

export function isInside(folder: string, path: string): boolean {
  return isAbsolute(path) && pathBelow(folder, path) !== undefined;
}

export function owns(owner: PiPackage, path: string): boolean {
  return isInside(owner.folder, path);
}

/** The innermost package that holds a path, since one package can be installed inside another. */
export function ownerOf<Package extends PiPackage>(packages: Package[], path: string): Package | undefined {
  return packages
    .filter((each) => owns(each, path))
    .sort((left, right) => right.folder.length - left.folder.length)[0];
}

export function labelOf({ name, version }: Pick<PiPackage, "name" | "version">): string {
  return version ? `${name} ${version}` : name;
}

/** The manifest's dependencies of one kind, leaving out what is not a range. */
export function dependenciesOf(
  { manifest }: Pick<PiPackage, "manifest">,
  kind: "dependencies" | "optionalDependencies" | "peerDependencies",
): Record<string, string> {
  const declared = manifest[kind];
  const entries = Object.entries(isObject(declared) ? declared : {});
  return Object.fromEntries(
    entries.filter((entry): entry is [string, string] => typeof entry[1] === "string"),
  );
}
