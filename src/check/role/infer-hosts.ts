import { dirname, join } from "node:path";
import { fallbackHost } from "../../../spec/check-constants.ts";
import type { Host } from "../../descriptions/resolve-host.ts";
import { type Places, selfAndAncestors, shownPath } from "../../files/paths.ts";
import { packageEntries, piSettingsIn, sourceOf } from "../../pack/pi-settings.ts";
import { hostOfPackage, hostOfSource } from "../host-of-package.ts";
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

function enclosingHost(folder: string): HostSelection | undefined {
  const host = hostOfPackage(dirname(folder));
  return host && { hosts: [host], reason: "inferred: these roles are in its own package" };
}

function installedHost(
  folder: string,
  candidates: Host[],
  { agentDir, cwd, home }: Places,
): HostSelection | undefined {
  const settingsFolders = [...selfAndAncestors(folder).map((ancestor) => join(ancestor, ".pi")), agentDir];
  for (const settingsFolder of settingsFolders) {
    const file = piSettingsIn(settingsFolder);
    const hosts = packageEntries(file)
      .flatMap(sourceOf)
      .flatMap((source) => hostOfSource(source, settingsFolder, home) ?? [])
      .filter((host) => candidates.some(({ name }) => name === host.name));
    if (hosts.length > 0) return { hosts, reason: `inferred: ${shownPath(file, cwd)} installs it` };
  }
  return undefined;
}
