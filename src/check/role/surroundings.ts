import { dirname, join } from "node:path";
import { type Reader, readerOf } from "../../dialects/reader.ts";
import { isPresent, pathBelow, selfAndAncestors } from "../../files/paths.ts";
import type { Run } from "../kind.ts";
import type { HostSelection } from "../named-host.ts";
import { findPack, type Pack, rolePathsFor } from "../pack/find-pack.ts";
import { inferHosts } from "./infer-hosts.ts";
import { roleFolderAbove } from "./locations.ts";

/** What the folder of a role file says about how it will be read. */
export interface Surroundings {
  selection: HostSelection;
  readers: Reader[];
  /** The pack that offers the folder's roles. */
  pack?: Pack;
  /** For each host that searches this folder or one above it, where its search starts. */
  roots: Map<Reader, string | undefined>;
}

export async function surroundingsOf(
  folder: string,
  run: Omit<Run, "settings" | "isKindForced">,
  knownPack?: Pack,
): Promise<Surroundings> {
  const pack = knownPack ?? packOffering(folder);
  const selection =
    run.selection ??
    (pack ? (await import("../pack/pack-hosts.ts")).packHosts(pack) : inferHosts(folder, run));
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
export function nameScope(path: string, reader: Reader, { pack, roots }: Surroundings): string {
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
