import { dirname, join } from "node:path";
import { fallbackHost } from "../../spec/check-constants.ts";
import type { HostSelection } from "../descriptions/named-host.ts";
import { allHosts, namedHost } from "../descriptions/named-host.ts";
import type { Host } from "../descriptions/resolve-host.ts";
import { isPresent, type Places, pathBelow, selfAndAncestors, shownPath } from "../files/paths.ts";
import { hostOfPackage, hostOfSource } from "../installed/host-of-package.ts";
import { packageSources, piSettingsIn, projectSettingsFile } from "../installed/pi-settings.ts";
import { findPack, type Pack, rolePathsFor } from "../packs/find-pack.ts";
import { packHosts } from "../packs/pack-hosts.ts";
import { type Reader, readerOf } from "../roles/dialects/reader.ts";
import { roleFolderAbove } from "../roles/locations.ts";
import type { Run } from "./kind.ts";

/** What the folder of a role file says about how it will be read. */
export interface RoleFolder {
  selection: HostSelection;
  readers: Reader[];
  /** The pack that offers the folder's roles. */
  pack?: Pack;
  /** For each host that searches this folder or one above it, where its search starts. */
  roots: Map<Reader, string | undefined>;
}

export function roleFolderAt(
  folder: string,
  run: Places & Pick<Run, "selection">,
  knownPack?: Pack,
): RoleFolder {
  const pack = knownPack ?? packOffering(folder);
  const selection = run.selection ?? (pack ? packHosts(pack) : inferHosts(folder, run));
  const readers = selection.hosts.map(readerOf);
  const rootOf = (reader: Reader): string | undefined =>
    pack
      ? rolePathsFor(pack, reader)
          .filter((root) => pathBelow(root, folder) !== undefined)
          .sort((left, right) => right.length - left.length)[0]
      : roleFolderAbove(folder, reader.host, run);
  return { selection, readers, pack, roots: new Map(readers.map((reader) => [reader, rootOf(reader)])) };
}

/** The pack or role folder within which this file's name must differ from all others. */
export function nameScope(path: string, reader: Reader, { pack, roots }: RoleFolder): string {
  return pack?.folder ?? roots.get(reader) ?? dirname(path);
}

function packOffering(folder: string): Pack | undefined {
  const packageFolder = selfAndAncestors(folder).find((ancestor) =>
    isPresent(join(ancestor, "package.json")),
  );
  const pack = packageFolder === undefined ? undefined : findPack(packageFolder);
  const offers = (path: string): boolean =>
    path.endsWith(".md") ? dirname(path) === folder : pathBelow(path, folder) !== undefined;
  return pack?.rolePaths.some(offers) ? pack : undefined;
}

/** The host for roles in this folder, which is in no pack. */
function inferHosts(folder: string, places: Places): HostSelection {
  const located = allHosts()
    .flatMap((host) => {
      const root = roleFolderAbove(folder, host, places);
      return root === undefined ? [] : [{ host, root }];
    })
    .sort((left, right) => right.root.length - left.root.length);
  const candidates = located.length > 0 ? located.map(({ host }) => host) : allHosts();
  const found =
    (located.length === 0 ? enclosingHost(folder) : undefined) ?? installedHost(folder, candidates, places);
  if (found) return found;
  const [nearest] = located;
  if (!nearest)
    return {
      hosts: [namedHost(fallbackHost)],
      isAssumed: true,
      reason: "assumed, as nothing points to a host; choose one with --host",
    };
  const rivals = located.filter(({ root }) => root === nearest.root).map(({ host }) => host);
  const root = shownPath(nearest.root, places.cwd);
  return {
    hosts: [rivals.find(({ name }) => name === fallbackHost) ?? nearest.host],
    isAssumed: rivals.length > 1,
    reason:
      rivals.length > 1
        ? `assumed, as one of several hosts that read ${root}; choose one with --host`
        : `inferred: it reads ${root}`,
  };
}

function enclosingHost(folder: string): HostSelection | undefined {
  const host = hostOfPackage(dirname(folder));
  return host && { hosts: [host], reason: "inferred: these roles are in its own package" };
}

function installedHost(
  folder: string,
  candidates: Host[],
  { agentDir, cwd, home }: Places,
): HostSelection | undefined {
  const files = [...selfAndAncestors(folder).map(projectSettingsFile), piSettingsIn(agentDir)];
  for (const file of files) {
    const hosts = packageSources(file)
      .flatMap((source) => hostOfSource(source, dirname(file), home) ?? [])
      .filter((host) => candidates.some(({ name }) => name === host.name));
    if (hosts.length > 0) return { hosts, reason: `inferred: ${shownPath(file, cwd)} installs it` };
  }
  return undefined;
}
