import gt from "semver/functions/gt.js";
import satisfies from "semver/functions/satisfies.js";
import type { HostDescription, LearntReading } from "../../../spec/generated/host-description.ts";

/** One version of a described host, with the facts of its release range applied. */
export interface Host extends Omit<HostDescription, "version" | "releases"> {
  /** The version whose facts these are. */
  release: string;
  /** Says so when the version asked for is past the newest described, or the host is retired. */
  note?: string;
}

/** `version` is a full semver version; without it, the newest described. */
export function resolveHost(description: HostDescription, version: string = description.newest): Host {
  const { version: _formatVersion, releases = [], ...facts } = description;
  const isPastNewest = version !== description.newest && gt(version, description.newest);
  const release = isPastNewest ? description.newest : version;
  const overrides = releases
    .filter(({ range }) => satisfies(release, range, { includePrerelease: true }))
    .map(({ range: _range, ...overridden }) => overridden);
  // A later release shows that somebody has taken it up again.
  const note = isPastNewest
    ? `${description.name} ${version} is past the newest described version, and is judged as ${release}.`
    : description.retired && `${description.name} is retired: ${description.newest} was its last release.`;
  return Object.assign(facts, ...overrides, { release }, note ? { note } : {});
}

export function packageNameOf(host: Pick<HostDescription, "name" | "package">): string {
  return host.package ?? host.name;
}

/** What was learnt of the host, unless its description has an exact model. */
export function learntOf({ learnt, parser }: Host): LearntReading | undefined {
  return parser ? undefined : learnt;
}
