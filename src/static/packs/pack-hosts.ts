import { fallbackHost } from "../../../spec/check-constants.ts";
import { describedHosts } from "../../../spec/generated/hosts.ts";
import type { Way } from "../../../spec/generated/test-report.ts";
import { admittedReleases, type HostPeer, hostPeers } from "../../base/descriptions/host-peers.ts";
import {
  allHosts,
  distinctHosts,
  type HostSelection,
  namedHost,
} from "../../base/descriptions/named-host.ts";
import type { Host } from "../../base/descriptions/resolve-host.ts";
import { isObject } from "../../base/json.ts";
import { inWords } from "../../base/phrases.ts";
import { readerOf } from "../roles/dialects/reader.ts";
import type { Pack } from "./find-pack.ts";
import { atKey } from "./read-manifest.ts";

/** The way in which a described host asks packs for their roles. Any host reads copies. */
export function wayOf(host: Host): Way {
  const { packs } = readerOf(host);
  return !packs ? "copies" : packs.manifestKeys ? "manifest" : "event";
}

export function waysInWords(ways: Way[]): string {
  const words = { event: "the discovery event", manifest: "its manifest", copies: "copies in a role folder" };
  return ways.length > 0
    ? `through ${inWords(ways.map((way) => words[way]))}`
    : "in no way that rolecall knows";
}

export function peersOf({ manifest }: Pack): HostPeer[] {
  const declared = isObject(manifest.peerDependencies) ? manifest.peerDependencies : {};
  return hostPeers(
    Object.fromEntries(Object.entries(declared).map(([name, range]) => [name, String(range)])),
  );
}

/** The peer range that a pack owes this host of the discovery event. Undefined for any other host. */
export function roleFreeRange(hostName: string): string | undefined {
  const description = describedHosts.find(({ name }) => name === hostName);
  if (!description?.profiles.includes("role-packs")) return undefined;
  const first = admittedReleases(description, "*").find(({ builtinRoles }) => !builtinRoles?.length);
  return first && `>=${first.release}`;
}

/** Every release that the peer ranges admit and that reads differently, and each host that a manifest key addresses. */
export function packHosts(pack: Pack): HostSelection {
  const peers = peersOf(pack).flatMap(({ admitted, description }) =>
    admitted.length > 0 ? admitted : [namedHost(description.name)],
  );
  const addressed = allHosts().filter((host) =>
    readerOf(host).packs?.manifestKeys?.some((key) => atKey(pack.manifest, key) !== undefined),
  );
  const hasEventHost = peers.some((host) => wayOf(host) === "event");
  const listening = pack.listeners.length > 0 && !hasEventHost ? [namedHost(fallbackHost)] : [];
  const hosts = [
    ...peers,
    ...addressed.filter(({ name }) => !peers.some((peer) => peer.name === name)),
    ...listening,
  ];
  if (hosts.length === 0)
    return {
      hosts: [namedHost(fallbackHost)],
      isAssumed: true,
      reason: "assumed, as package.json names no host; choose one with --host",
    };
  return {
    hosts: distinctHosts(hosts),
    reason:
      peers.length + addressed.length > 0
        ? "inferred from package.json"
        : "inferred: the pack answers its discovery event",
  };
}
