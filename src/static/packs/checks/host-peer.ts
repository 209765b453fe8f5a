import { namedHost } from "../../../base/descriptions/named-host.ts";
import { packageNameOf } from "../../../base/descriptions/resolve-host.ts";
import type { Finding } from "../../../base/diagnostics/finding.ts";
import { groupBy } from "../../../base/group-by.ts";
import { isObject } from "../../../base/json.ts";
import { quoted } from "../../../base/phrases.ts";
import { peersOf, roleFreeRange, wayOf } from "../pack-hosts.ts";
import type { PackToCheck } from "./index.ts";

export function hostPeer({ pack, json, readers }: PackToCheck): Finding[] {
  const peers = peersOf(pack);
  const { dependencies } = pack.manifest;
  return [...groupBy(readers, ({ host }) => packageNameOf(host))].flatMap(([name, [{ host }]]): Finding[] => {
    const peer = peers.find(({ description }) => description.name === host.name);
    const range = roleFreeRange(host.name) ?? `>=${namedHost(host.name).release}`;
    const hint = `Write "${name}": "${range}" under "peerDependencies".`;
    const finding = (path: string[], cause: string): Finding[] => [
      { code: "host-peer", ...json.spanAt(path), cause, hint },
    ];
    if (isObject(dependencies) && name in dependencies)
      return finding(
        ["dependencies", name],
        `${name} is a dependency, so npm will install a second copy of the host.`,
      );
    if (peer?.admitted.length === 0)
      return finding(["peerDependencies", name], `${quoted(peer.range)} is not a version range.`);
    // Only a pack for the discovery event owes one.
    const needsPeer = wayOf(host) === "event" && pack.listeners.length > 0 && peers.length === 0;
    return needsPeer
      ? finding(["peerDependencies"], `Nothing says which releases of ${name} the roles are for.`)
      : [];
  });
}
