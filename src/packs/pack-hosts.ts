import { fallbackHost } from "../../spec/check-constants.ts";
import { type HostPeer, hostPeers } from "../descriptions/host-peers.ts";
import { allHosts, distinctHosts, type HostSelection, namedHost } from "../descriptions/named-host.ts";
import { isObject } from "../json.ts";
import { readerOf } from "../roles/dialects/reader.ts";
import type { Pack } from "./find-pack.ts";
import { atKey } from "./read-manifest.ts";

export function peersOf({ manifest }: Pack): HostPeer[] {
  const declared = isObject(manifest.peerDependencies) ? manifest.peerDependencies : {};
  return hostPeers(
    Object.fromEntries(Object.entries(declared).map(([name, range]) => [name, String(range)])),
  );
}

/** Every release that the peer ranges admit and that reads differently, and each host that a manifest key addresses. */
export function packHosts(pack: Pack): HostSelection {
  const peers = peersOf(pack).flatMap(({ admitted, description }) =>
    admitted.length > 0 ? admitted : [namedHost(description.name)],
  );
  const addressed = allHosts().filter((host) =>
    readerOf(host).packs?.manifestKeys?.some((key) => atKey(pack.manifest, key) !== undefined),
  );
  const hasEventHost = peers.some((host) => readerOf(host).packs && !readerOf(host).packs?.manifestKeys);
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
