import { dirname, join, resolve } from "node:path";
import { sharedHostNames } from "../../../spec/check-constants.ts";
import { piPackageName } from "../../../spec/pi.ts";
import { namedHost } from "../descriptions/named-host.ts";
import type { Host } from "../descriptions/resolve-host.ts";
import {
  isFile,
  isFolder,
  isPresent,
  type Places,
  pathBelow,
  peekJson,
  realPath,
  selfAndAncestors,
  shownPath,
} from "../files/paths.ts";
import { endsIn } from "../files/spelling.ts";
import { groupBy } from "../group-by.ts";
import { hostOfPackage, hostOfSource } from "./host-of-package.ts";
import { learntHosts } from "./learnt-hosts.ts";
import { declared, hasExtensionOn, localResources } from "./pi-resources.ts";
import { listedPackages, type SettingsPackage, trustedSettingsFiles } from "./pi-settings.ts";

export interface InstalledHost {
  host: Host;
  /** How Pi comes to load it. */
  reason: string;
  /** False where the settings list it and Pi has not fetched it yet. */
  isOnDisk: boolean;
}

/** The hosts that Pi loads in this set-up: learnt ones, then described ones, the project's first. `cwd` is what reasons are relative to. */
export function installedHosts(places: Places, cwd = places.cwd): InstalledHost[] {
  const ofPackages = listedPackages(places).flatMap((listed, _, all) => {
    const host = hostOfListed(listed, places);
    if (!host || !hasExtensionOn(listed.folder, all)) return [];
    const isOnDisk = isFolder(listed.folder) || isFile(listed.folder);
    const remark = isOnDisk ? "" : ", though it is not on disk yet";
    return [{ host, isOnDisk, reason: `${shownPath(listed.settingsFile, cwd)} installs it${remark}` }];
  });
  const local = localResources("extensions", places).flatMap(({ path }) => {
    const host = hostOfExtension(path);
    return host ? [{ host, isOnDisk: true, reason: `Pi loads it from ${shownPath(path, cwd)}` }] : [];
  });
  const learnt = learntHosts(places).map(({ host, entry }) => ({
    host,
    isOnDisk: true,
    reason: `Pi loads it from ${shownPath(entry, cwd)}`,
  }));
  const all = [...learnt, ...ofPackages, ...local];
  return [...groupBy(all, ({ host }) => host.name).values()].map(([first]) => first);
}

/** What may keep Pi from loading a host here, as sentences. */
export function setUpFaults(places: Places, cwd = places.cwd): string[] {
  const broken = trustedSettingsFiles(places)
    .filter((file) => isPresent(file) && !peekJson(file))
    .map((file) => `${shownPath(file, cwd)} is not valid JSON, so Pi loads none of its packages.`);
  const [absent, ...others] = listedPackages(places).filter(({ folder }) => !isPresent(folder));
  if (!absent) return broken;
  const rest = others.length > 0 ? `, nor ${others.length === 1 ? "is" : "are"} ${others.length} more` : "";
  return [
    ...broken,
    `${shownPath(absent.settingsFile, cwd)} lists ${absent.source}, which is not installed${rest}.`,
  ];
}

function hostOfListed({ source, folder, settingsFile }: SettingsPackage, { home }: Places): Host | undefined {
  if (isFile(folder)) return hostOfExtension(folder);
  const host = hostOfPackage(folder) ?? hostOfSource(source, dirname(settingsFile), home);
  if (source.startsWith("npm:")) return host;
  return unlessNamesake(host, /^(git|https?|ssh):/.test(source) ? source : repositoryIn(folder));
}

/** The host of which this file, in no listed package, is an extension. */
export function hostOfExtension(path: string): Host | undefined {
  const folder = isFolder(path) ? realPath(path) : dirname(realPath(path));
  // A copy of Pi's example is there to be changed, so only a link into Pi itself is the example.
  const pi =
    endsIn(folder, "examples/extensions/subagent") && peekJson(join(folder, "../../../package.json"));
  if (pi && pi.name === piPackageName) return namedHost("pi-example");
  const isEntry = (root: string): boolean =>
    declared("extensions", root)?.some(
      (entry) => pathBelow(resolve(root, entry), realPath(path)) !== undefined,
    ) ?? false;
  const root = selfAndAncestors(folder).find(isEntry) ?? folder;
  return unlessNamesake(hostOfPackage(root), repositoryIn(root));
}

function repositoryIn(folder: string): string | undefined {
  return JSON.stringify(peekJson(join(folder, "package.json"))?.repository);
}

/** Where hosts share a package name, outside npm only the repository tells. */
function unlessNamesake(host: Host | undefined, address: string | undefined): Host | undefined {
  if (!host || !address || !sharedHostNames.includes(host.name)) return host;
  const isItsOwn = (repository: string): boolean => address.toLowerCase().includes(repository.toLowerCase());
  return [host.repository ?? []].flat().some(isItsOwn) ? host : undefined;
}
