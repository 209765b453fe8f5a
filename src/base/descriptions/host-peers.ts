import Range from "semver/classes/range.js";
import satisfies from "semver/functions/satisfies.js";
import minVersion from "semver/ranges/min-version.js";
import validRange from "semver/ranges/valid.js";
import type { HostDescription } from "../../../spec/generated/host-description.ts";
import { describedHosts } from "../../../spec/generated/hosts.ts";
import { type Host, packageNameOf, resolveHost } from "./resolve-host.ts";

export interface HostPeer {
  description: HostDescription;
  range: string;
  /** One version for each distinct set of facts that the range admits, oldest first. Empty for a bad range. */
  admitted: Host[];
}

/** The described hosts that a manifest names in `peerDependencies`. */
export function hostPeers(peerDependencies: Record<string, string> = {}): HostPeer[] {
  return describedHosts.flatMap((description) => {
    const range = peerDependencies[packageNameOf(description)];
    return range === undefined
      ? []
      : [{ description, range, admitted: admittedReleases(description, range) }];
  });
}

export function admittedReleases(description: HostDescription, range: string): Host[] {
  if (validRange(range) === null) return [];
  const releases = description.releases ?? [];
  const lowestOfEachPart = new Range(range).set.flatMap((part) => minVersion(part.join(" "))?.version ?? []);
  // Facts change only at the bounds of a release range.
  const bounds = releases
    .flatMap((release) => new Range(release.range).set.flat())
    .flatMap(({ value, operator, semver }) =>
      value === ""
        ? []
        : [
            semver.version.replace(/-0$/, ""),
            ...(/^(<=|>)$/.test(operator) ? [`${semver.major}.${semver.minor}.${semver.patch + 1}`] : []),
          ],
    );
  const versions = [...lowestOfEachPart, ...bounds]
    .filter((version) => satisfies(version, range))
    .sort((left, right) => left.localeCompare(right, "en", { numeric: true }));
  const factsOf = (version: string): string =>
    releases.map((release) => satisfies(version, release.range)).join();
  return versions
    .filter((version, index) => versions.findIndex((other) => factsOf(other) === factsOf(version)) === index)
    .map((version) => resolveHost(description, version));
}
