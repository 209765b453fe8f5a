import { join } from "node:path";
import { describedHosts } from "../../../../spec/generated/hosts.ts";
import { allHosts } from "../../../base/descriptions/named-host.ts";
import { hostBySignature } from "../../../base/descriptions/recognise-host.ts";
import { type Host, packageNameOf } from "../../../base/descriptions/resolve-host.ts";
import { CannotRunError, UsageError } from "../../../base/errors.ts";
import { isPresent, peekJson, resolvePlaces, resolveTyped } from "../../../base/files/paths.ts";
import { identify, knownHost } from "../../../base/installed/identity.ts";
import { dependenciesOf, openPackage, type PiPackage } from "../../../base/installed/pi-package.ts";
import { listedPackages } from "../../../base/installed/pi-settings.ts";
import type { JsonObject } from "../../../base/json.ts";
import type { ToolInPi } from "../../../rig/inside/probe-protocol.ts";
import { namesOwnedBy } from "../../../rig/owned-names.ts";
import { type LiveOptions, PiSetup } from "../../../rig/pi-setup.ts";
import { TargetFailure } from "../../../rig/target.ts";
import { installedFor, neededPackages } from "../../../static/packs/dependencies.ts";
import { declaresRoles } from "../../../static/packs/find-pack.ts";
import { wayOf } from "../../../static/packs/pack-hosts.ts";
import { openDriver } from "../../discovery/open-driver.ts";
import { likeness } from "../../ranking/calls.ts";

export interface PackHost {
  hostPackage: PiPackage;
  /** How to drive it. */
  host: Host;
  /** How it reads roles and takes packs, where that is known. */
  described?: Host;
  /** Why no role can be launched on it. */
  launchProblem?: string;
}

/** The hosts that the pack's manifest names, and its other peers that are Pi packages or may be. */
export function namedPeers(pack: PiPackage): { name: string; folder?: string }[] {
  const addressed = declaresRoles(pack) ? allHosts().filter((host) => wayOf(host) === "manifest") : [];
  const peers = neededPackages(pack).filter((name) => name in dependenciesOf(pack, "peerDependencies"));
  return [...new Set([...peers, ...addressed.map(packageNameOf)])]
    .map((name) => ({ name, folder: findInstalled(pack, name) }))
    .filter(({ folder }) => folder === undefined || "pi" in manifestIn(folder));
}

/** `choice` is a place, or the name of a host or package that is installed. */
export function openBeside(pack: PiPackage, choice: string): PiPackage {
  if (choice.startsWith("reference:") || isPresent(resolveTyped(".", choice))) return openPackage(choice);
  const described = describedHosts.find(({ name }) => name === choice);
  const folder = /^[@\w]/.test(choice) && findInstalled(pack, described ? packageNameOf(described) : choice);
  if (folder) return openPackage(folder);
  throw new UsageError(`${choice} does not exist, and is installed neither for the pack nor in Pi.`);
}

const manifestIn = (folder: string): JsonObject => peekJson(join(folder, "package.json")) ?? {};

/** Among the pack's own modules, or else among the user's packages in Pi. */
function findInstalled(pack: PiPackage, name: string): string | undefined {
  return (
    installedFor(pack, name) ??
    listedPackages(resolvePlaces({})).find(({ folder }) => manifestIn(folder).name === name)?.folder
  );
}

/** Undefined for a package that launches no roles. Without `launches`, a described host is taken at its word. */
export async function asHost(
  hostPackage: PiPackage,
  live: LiveOptions,
  launches: boolean,
): Promise<PackHost | undefined> {
  const setup = await PiSetup.create({ ...live, keepScratch: false });
  try {
    const known = knownHost(hostPackage);
    const tools = known ? [] : await toolsOf(hostPackage, setup);
    // A fork keeps the event, but may be older than the manifest keys.
    const fork = hostBySignature(describedHosts, tools);
    const described = known ?? (fork && wayOf(fork) === "event" ? fork : undefined);
    if (described && !launches) return { hostPackage, host: described, described };
    const likeliest = Math.max(0, ...tools.map(likeness));
    if (!described && likeliest === 0) return undefined;
    try {
      const options = { needsDriving: true, guesses: true };
      const driver = await openDriver(setup, hostPackage, identify(hostPackage), options);
      return { hostPackage, host: driver.host, described, launchProblem: driver.launchProblem };
    } catch (error) {
      if (!(error instanceof CannotRunError)) throw error;
      const launchProblem = `rolecall found no way to launch a role on ${hostPackage.name}. "rolecall test host" shows what it tried.`;
      if (described) return { hostPackage, host: described, described, launchProblem };
      if (likeliest < 2) return undefined;
      throw error;
    }
  } finally {
    await setup.close();
  }
}

async function toolsOf(given: PiPackage, setup: PiSetup): Promise<ToolInPi[]> {
  setup.setPackages([given.source]);
  const session = setup.spawn();
  try {
    return namesOwnedBy(given, await (await session.ready()).probe("names", {})).tools;
  } catch (error) {
    if (!(error instanceof TargetFailure)) throw error;
    throw new CannotRunError(
      `${given.name}, which is to run beside the pack, does not load. ${error.message}`,
    );
  } finally {
    await session.process.stop();
  }
}

export const isReference = ({ host }: PackHost): boolean => host.name.startsWith("reference:");

export function referenceHost(): PackHost {
  const hostPackage = openPackage("reference:role-packs");
  const host = knownHost(hostPackage);
  if (!host) throw new CannotRunError("The built-in host is damaged. Install rolecall again.");
  return { hostPackage, host, described: host };
}
