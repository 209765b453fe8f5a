import { dirname, join, resolve } from "node:path";
import valid from "semver/functions/valid.js";
import { fallbackHost } from "../../../spec/check-constants.ts";
import { type Places, peekJson, selfAndAncestors, shownPath } from "../../files/paths.ts";
import { type Host, packageNameOf } from "../../hosts/resolve-host.ts";
import { isObject } from "../../json.ts";
import { allHosts, type HostSelection, namedHost } from "../named-host.ts";
import { roleFolderAbove } from "./locations.ts";

/** The host for roles in this folder, which is in no pack. */
export function inferHosts(folder: string, places: Places): HostSelection {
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

function atVersion(host: Host, version: unknown): Host {
  const full = typeof version === "string" ? valid(version) : null;
  return full ? namedHost(`${host.name}@${full}`) : host;
}

/** The described host whose package this folder is. */
export function hostOfPackage(folder: string): Host | undefined {
  const manifest = peekJson(join(folder, "package.json"));
  const host = manifest && allHosts().find((candidate) => packageNameOf(candidate) === manifest.name);
  return host && atVersion(host, manifest.version);
}

function enclosingHost(folder: string): HostSelection | undefined {
  const host = hostOfPackage(dirname(folder));
  return host && { hosts: [host], reason: "inferred: these roles are in its own package" };
}

function installedHost(
  folder: string,
  candidates: Host[],
  { agentDir, cwd }: Places,
): HostSelection | undefined {
  const settingsFolders = [...selfAndAncestors(folder).map((ancestor) => join(ancestor, ".pi")), agentDir];
  for (const settingsFolder of settingsFolders) {
    const file = join(settingsFolder, "settings.json");
    const sources = [peekJson(file)?.packages]
      .flat()
      .map((entry) => (isObject(entry) ? entry.source : entry));
    const hosts = sources
      .flatMap((source) => (typeof source === "string" && hostOfSource(source, settingsFolder)) || [])
      .filter((host) => candidates.some(({ name }) => name === host.name));
    if (hosts.length > 0) return { hosts, reason: `inferred: ${shownPath(file, cwd)} installs it` };
  }
  return undefined;
}

function hostOfSource(source: string, settingsFolder: string): Host | undefined {
  const [, scheme, place = "", version] =
    /^(npm|git|https?|ssh):(.+?)(?:\.git)?(?:@([^@/]+))?$/.exec(source) ?? [];
  if (!scheme) return hostOfPackage(resolve(settingsFolder, source));
  const isNamed = (host: Host): boolean =>
    scheme === "npm"
      ? place === packageNameOf(host)
      : place.endsWith(`/${packageNameOf(host).replace("@", "")}`);
  // An owner's name tells two repositories of one name apart.
  const [host] = allHosts()
    .filter(isNamed)
    .sort((left, right) => right.name.length - left.name.length);
  return host && atVersion(host, version);
}
