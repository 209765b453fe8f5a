// Whose description a package gets: its author's, a built-in one, or none but what discovery finds.
import { existsSync } from "node:fs";
import { dirname, join, relative, sep } from "node:path";
import type { HostDescription } from "../../../spec/generated/host-description.ts";
import { describedHosts } from "../../../spec/generated/hosts.ts";
import { completed, readOverrides } from "../descriptions/read-description.ts";
import { describedVersion, hostByPackageName } from "../descriptions/recognise-host.ts";
import { type Host, resolveHost } from "../descriptions/resolve-host.ts";
import { selfAndAncestors } from "../files/paths.ts";
import { isObject } from "../json.ts";
import { openPackage, type PiPackage } from "./pi-package.ts";

export const descriptionFileName = "rolecall-host.yaml";

export interface IdentifyOptions {
  /** A host description file, or the name of a built-in description. Default: rolecall-host.yaml in the package. */
  description?: string;
  /** Ignore the built-in descriptions, and save what discovery finds in this file. */
  draft?: string;
}

export interface Identity {
  /** What the user's file says of this version. */
  given: Partial<Host>;
  /** The built-in description, where the package is that host or the user says so. */
  builtIn?: Host;
  /** One of the same name alone. It is only a first guess. */
  namesake?: Host;
}

export function identify(hostPackage: PiPackage, { description, draft }: IdentifyOptions = {}): Identity {
  const release = (each: HostDescription): Host =>
    resolveHost(each, describedVersion(each, hostPackage.version));
  const named =
    description && !existsSync(description) && describedHosts.find(({ name }) => name === description);
  if (named) return { given: {}, builtIn: release(named) };

  const shipped = join(hostPackage.folder, descriptionFileName);
  const file = description ?? (existsSync(shipped) ? shipped : undefined);
  const overrides = file ? readOverrides(file) : {};
  const resolved = release(completed(overrides, hostPackage));
  const said = [...Object.keys(overrides), ...(overrides.releases ?? []).flatMap(Object.keys), "note"];
  const given = Object.fromEntries(Object.entries(resolved).filter(([key]) => said.includes(key)));
  if (overrides.newest) given.release = resolved.release;
  // A file of format version 1 is a whole description.
  if (draft || overrides.version === 1) return { given };

  const { name, repository } = originOf(hostPackage);
  const found = hostByPackageName(describedHosts, name);
  if (!found) return { given };
  const isThatHost = [found.repository].flat().some((each) => each?.toLowerCase() === repository);
  return isThatHost ? { given, builtIn: release(found) } : { given, namesake: resolveHost(found) };
}

/** A folder without a manifest, such as one of Pi's examples, is named by its place in the package above it. */
function originOf(hostPackage: PiPackage): { name: string; repository?: string } {
  const { folder } = hostPackage;
  const above = selfAndAncestors(dirname(folder)).find((each) => existsSync(join(each, "package.json")));
  const isPart = Object.keys(hostPackage.manifest).length === 0 && above !== undefined;
  const { name, manifest } = isPart ? openPackage(above) : hostPackage;
  const url = isObject(manifest.repository) ? manifest.repository.url : manifest.repository;
  return {
    name: isPart ? `${name}/${relative(above, folder).replaceAll(sep, "/")}` : name,
    repository:
      typeof url === "string"
        ? url.toLowerCase().replace(/^.*github(\.com)?[:/]|(\.git)?\/?(#.*)?$/g, "")
        : undefined,
  };
}

/**
 * The description for a run that launches nothing to confirm one, as `compat` does.
 * A package of a described name that names no repository is taken at its word there.
 */
export function knownHost(hostPackage: PiPackage): Host | undefined {
  const { given, builtIn, namesake } = identify(hostPackage);
  if (given.list) return { ...resolveHost(completed({}, hostPackage)), ...builtIn, ...given };
  const found =
    namesake && !hostPackage.manifest.repository && hostByPackageName(describedHosts, hostPackage.name);
  return builtIn ?? (found ? resolveHost(found, describedVersion(found, hostPackage.version)) : undefined);
}
