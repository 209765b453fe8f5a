import { basename, dirname, join } from "node:path";
import { allHosts, type HostSelection } from "../../base/descriptions/named-host.ts";
import { isPresent, type Places, pathBelow, selfAndAncestors, shownPath } from "../../base/files/paths.ts";
import { hostOfPackage } from "../../base/installed/host-of-package.ts";
import { installedHosts, setUpFaults } from "../../base/installed/installed-hosts.ts";
import { knownHosts } from "../../base/installed/learnt-hosts.ts";
import { setUpOf } from "../../base/installed/set-up.ts";
import { Surroundings } from "../../base/installed/surroundings.ts";
import { copiesFor, findPack, type Pack, rolePathsFor } from "../packs/find-pack.ts";
import { packHosts } from "../packs/pack-hosts.ts";
import { shippedBy } from "../packs/shipped.ts";
import { stemOf } from "../roles/check-role.ts";
import { type Reader, readerOf } from "../roles/dialects/reader.ts";
import type { RoleContext } from "../roles/file-on-host.ts";
import { roleFolderAbove } from "../roles/locations.ts";
import type { Run } from "./kind.ts";

/** What the folder of a role file says about how it will be read. */
export interface RoleFolder {
  selection: HostSelection;
  readers: Reader[];
  /** The pack that offers the folder's roles. */
  pack?: Pack;
  /** What the set-up to which it belongs has. */
  surroundings: Surroundings;
  /** For each host that searches this folder or one above it, where its search starts. */
  roots: Map<Reader, string | undefined>;
}

export function roleFolderAt(
  folder: string,
  run: Places & Pick<Run, "selection">,
  knownPack?: Pack,
): RoleFolder {
  const setUp = setUpOf(folder, run);
  const offering = knownPack ?? packOffering(folder);
  const chosen = run.selection ?? (offering && packHosts(offering));
  // A package that names no host is as likely to be a user's own set-up, or to hold a host of its own.
  const [pack, selection] =
    chosen && !chosen.isAssumed ? [offering, chosen] : [undefined, inferHosts(folder, setUp, run.cwd)];
  const readers = selection.hosts.map(readerOf);
  const rootOf = (reader: Reader): string | undefined =>
    pack
      ? rolePathsFor(pack, reader)
          .filter((root) => pathBelow(root, folder) !== undefined)
          .sort((left, right) => right.length - left.length)[0]
      : (roleFolderAbove(folder, reader.host, run) ?? roleFolderAbove(folder, reader.host, setUp));
  return {
    selection,
    readers,
    pack,
    surroundings: new Surroundings(setUp),
    roots: new Map(readers.map((reader) => [reader, rootOf(reader)])),
  };
}

/** How the file at this path, in that folder, is judged. */
export function roleContext(
  path: string,
  { selection, readers, pack, surroundings }: RoleFolder,
  run: Run,
): RoleContext {
  const isHostUnknown = selection.isAssumed;
  return {
    readers,
    stem: stemOf(path),
    isInPack: pack !== undefined && !readers.every((reader) => copiesFor(pack, reader)),
    isHostUnknown,
    settings: run.settings,
    ...(!isHostUnknown && {
      folder: dirname(path),
      ...(pack ? { shipped: shippedBy(pack) } : { surroundings }),
    }),
  };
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
function inferHosts(folder: string, setUp: Places, cwd: string): HostSelection {
  const released = allHosts().filter(
    ({ name, locations }) => locations.length > 0 && !name.startsWith("reference:"),
  );
  const known = knownHosts(setUp);
  const located = known.filter((host) => roleFolderAbove(folder, host, setUp) !== undefined);
  const enclosing = located.length === 0 ? hostOfPackage(dirname(folder)) : undefined;
  if (enclosing) return { hosts: [enclosing], reason: "inferred: these roles are in its own package" };

  const candidates = located.length > 0 ? located : known;
  const installed = installedHosts(setUp, cwd).filter(({ host }) =>
    candidates.some(({ name }) => name === host.name),
  );
  if (installed[0])
    return { hosts: installed.map(({ host }) => host), reason: `inferred: ${installed[0].reason}` };

  // Any host may read a folder such as .pi/agents, but not one that is named for another.
  const owner = released.find(
    (host) =>
      located.includes(host) && host.locations.every(({ path }) => path.endsWith(basename(host.name))),
  );
  const root = owner && roleFolderAbove(folder, owner, setUp);
  if (root) return { hosts: [owner], reason: `inferred: it reads ${shownPath(root, cwd)}` };
  return { hosts: released, isAssumed: true, reason: setUpFaults(setUp, cwd).join(" ") };
}
