import { existsSync } from "node:fs";
import { join } from "node:path";
import type { HostDescription } from "../../spec/generated/host-description.ts";
import { describedHosts } from "../../spec/generated/hosts.ts";
import { readDescription } from "../descriptions/read-description.ts";
import { describedVersion, hostByPackageName, hostBySignature } from "../descriptions/recognise-host.ts";
import { type Host, resolveHost } from "../descriptions/resolve-host.ts";
import { CannotRunError } from "../errors.ts";
import type { PiPackage } from "../installed/pi-package.ts";
import { namesOwnedBy } from "../pi/owned-names.ts";
import type { PiSession } from "../pi/pi-session.ts";
import { type LiveOptions, PiSetup } from "../pi/pi-setup.ts";
import { TargetFailure } from "../pi/target.ts";
import { descriptionFileName, draftDescription } from "./discovery/draft-description.ts";
import { LiveHost, startWithHost } from "./live-host.ts";

export interface IdentifyOptions {
  /** A host description file. Default: rolecall-host.yaml in the package, else a built-in description. */
  description?: string;
  /** Ignore the built-in descriptions, and write a draft of one to this file. */
  draft?: string;
}

/** The description that comes with a package or is built in for its name, without running it. */
export function knownHost(hostPackage: PiPackage, descriptionFile?: string): Host | undefined {
  const shipped = join(hostPackage.folder, descriptionFileName);
  const file = descriptionFile ?? (existsSync(shipped) ? shipped : undefined);
  const description = file ? readDescription(file) : hostByPackageName(describedHosts, hostPackage.name);
  return description && resolveHost(description, describedVersion(description, hostPackage.version));
}

/** Finds out how to drive a package: from a description, by its name, or by the tools that it registers. */
export async function identifyHost(
  setup: PiSetup,
  hostPackage: PiPackage,
  options: IdentifyOptions,
): Promise<LiveHost> {
  const known = options.draft ? undefined : knownHost(hostPackage, options.description);
  if (known?.list || known?.artifacts) {
    const live = new LiveHost(setup, known, hostPackage);
    if (known.note) live.notes.add(known.note);
    return live;
  }

  setup.setPackages([hostPackage.source]);
  let session: PiSession;
  try {
    session = await startWithHost(setup, hostPackage);
  } catch (error) {
    if (!(error instanceof TargetFailure)) throw error;
    const unloadable = new LiveHost(setup, known ?? resolveHost(undescribed(hostPackage)), hostPackage);
    unloadable.failToLoad(error);
    return unloadable;
  }

  const names = namesOwnedBy(hostPackage, await session.probe("names", {}));
  const relative =
    options.draft || options.description ? undefined : hostBySignature(describedHosts, names.tools);
  if (!relative)
    throw new CannotRunError(await draftDescription({ setup, session, hostPackage, names }, options.draft));
  const live = new LiveHost(setup, relative, hostPackage);
  live.notes.add(`Recognised by its tools as ${relative.name}, or a fork of it.`);
  // A stand-in or a multiplexer must be in the environment that Pi starts with.
  if (relative.launch?.standIn || relative.launch?.multiplexer) await session.process.stop();
  else live.adopt(session);
  return live;
}

export interface FoundHost {
  host: Host;
  hostPackage: PiPackage;
}

/** The first of these packages that is a described host, or a fork of one. */
export async function findHostAmong(
  packages: PiPackage[],
  options: LiveOptions,
): Promise<FoundHost | undefined> {
  for (const hostPackage of packages) {
    const host = knownHost(hostPackage);
    if (host) return { host, hostPackage };
  }
  if (packages.length === 0) return undefined;
  const setup = await PiSetup.create({ ...options, keepScratch: false });
  try {
    setup.setPackages(packages.map(({ source }) => source));
    const names = await (await setup.start()).probe("names", {});
    return packages.flatMap((hostPackage) => {
      const host = hostBySignature(describedHosts, namesOwnedBy(hostPackage, names).tools);
      return host ? [{ host, hostPackage }] : [];
    })[0];
  } catch (error) {
    throw error instanceof TargetFailure
      ? new CannotRunError(`The packages given with --with do not load. ${error.message}`)
      : error;
  } finally {
    await setup.close();
  }
}

/** Enough for the suite to report that a package of which nothing is known does not load. */
function undescribed({ name }: PiPackage): HostDescription {
  const locations: HostDescription["locations"] = [{ layer: "user", path: "{agentDir}/agents" }];
  return { version: 1, name, newest: "0.0.0", evidence: "read", profiles: ["catalog"], locations };
}
