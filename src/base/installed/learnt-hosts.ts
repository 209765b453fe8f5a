// The hosts that `rolecall learn` has remembered, found again from the extensions that Pi loads.
import { statSync } from "node:fs";
import { dirname } from "node:path";
import { allHosts } from "../descriptions/named-host.ts";
import type { Host } from "../descriptions/resolve-host.ts";
import { isFile, isFolder, type Places, pathBelow, realPath, selfAndAncestors } from "../files/paths.ts";
import { piResources } from "./pi-resources.ts";
import { fingerprintOf, type Memory, recall, remember, statePath } from "./remembered.ts";
import { runningPi } from "./running-pi.ts";

const kind = "learnt";

export interface LearntHost {
  host: Host;
  /** The file that registers its tool. Pi may load a package's other extensions without it. */
  entry: string;
}

/** `folder` is the host's package, or its file. Its fingerprint is taken now, before anything is learnt. */
export function memoryOf(folder: string): Memory {
  // A user's roles may lie in the host's folder, and an edit of one changes nothing in how it is read.
  return { kind, owner: realPath(folder), key: fingerprintOf(folder, (file) => file.endsWith(".md")) };
}

/** Returns why it could not be stored, if it could not. */
export function rememberHost(memory: Memory, { host, entry }: LearntHost): string | undefined {
  return remember(memory, { host, entry: realPath(entry) });
}

// One check asks for each of its folders, and a fingerprint reads all of a host's files.
const recalled = new Map<string, LearntHost | undefined>();

function recallAt(folder: string): LearntHost | undefined {
  const file = `${statePath(kind, folder)}.json`;
  if (!isFile(file)) return undefined;
  // The host may have been learnt again meanwhile.
  const key = `${folder} ${statSync(file).mtimeMs}`;
  if (recalled.size === 0 && !runningPi.keepsItsHost) setImmediate(() => recalled.clear());
  if (!recalled.has(key)) recalled.set(key, recall<LearntHost>(memoryOf(folder)));
  return recalled.get(key);
}

/** Those that Pi loads in this set-up, and whose files are as they were. */
export function learntHosts(places: Places): LearntHost[] {
  if (!isFolder(dirname(statePath(kind, "")))) return [];
  const loaded = piResources("extensions", places).map(({ path }) => realPath(path));
  return [...new Set(loaded.flatMap(selfAndAncestors))]
    .flatMap((folder) => recallAt(folder) ?? [])
    .filter(({ entry }) => loaded.some((path) => pathBelow(path, entry) !== undefined));
}

/** Every host whose role folders rolecall knows in this set-up. */
export function knownHosts(places: Places): Host[] {
  return [...learntHosts(places).map(({ host }) => host), ...allHosts()];
}
