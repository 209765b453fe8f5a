import type { TestReport } from "../../spec/generated/test-report.ts";
import { peerSupport } from "../compat/peer-support.ts";
import type { Host } from "../descriptions/resolve-host.ts";
import { CannotRunError, UsageError } from "../errors.ts";
import { Driver } from "../host/driver.ts";
import { type FoundHost, findHostAmong, knownHost } from "../host/identity.ts";
import { labelOf, openPackage, type PiPackage } from "../installed/pi-package.ts";
import { LonePack } from "../packs/live/lone-pack.ts";
import { PackTarget } from "../packs/live/pack-target.ts";
import { findPi } from "../pi/find-pi.ts";
import { type LiveOptions, PiSetup } from "../pi/pi-setup.ts";
import type { TestOptions } from "./test-options.ts";
import { testSubject } from "./test-run.ts";

export interface TestPackOptions extends TestOptions {
  /** Packages to install beside the pack. Unless one is a host, `reference:role-packs` joins them. */
  with?: string[];
}

/** Runs the pack suite against a role pack in real Pi. This runs the code of every package given. */
export function testPack(location: string, options: TestPackOptions = {}): Promise<TestReport> {
  const pack = openPackage(location);
  const given = (options.with ?? []).map(openPackage);
  return testSubject("pack", options, async (targetOptions) => {
    const live = { ...targetOptions, pi: findPi(options.pi) };
    const { host, hostPackage } = await hostFor(given, live);
    const companions = given.filter((each) => each !== hostPackage);
    const besideHost = new Driver(
      await PiSetup.create(live),
      host,
      hostPackage,
      [...companions, pack].map(({ source }) => source),
    );
    const others = [hostPackage, ...companions];
    return {
      subject: { kind: "pack", name: pack.name, version: pack.version, with: others.map(labelOf) },
      targets: [new PackTarget(new LonePack(await PiSetup.create(live), pack), besideHost, others)],
      pi: live.pi,
      notes: [
        ...(host.note ? [host.note] : []),
        ...outsidePeerRange(pack, { ...hostPackage, host }, live.pi.version),
      ],
    };
  });
}

function outsidePeerRange(pack: PiPackage, host: PiPackage & { host: Host }, piVersion: string): string[] {
  return peerSupport({ ...pack, origin: "given" }, [{ ...host, origin: "given" }], piVersion)
    .filter(({ support }) => support === "unsupported")
    .map(
      ({ peer, range, installed }) =>
        `This ran on ${peer} ${installed}, which the pack's own peer range ${range} excludes.`,
    );
}

async function hostFor(given: PiPackage[], live: LiveOptions): Promise<FoundHost> {
  const found = await findHostAmong(given, live);
  if (found && !found.host.profiles.includes("role-packs")) {
    throw new UsageError(
      `${found.hostPackage.name} does not take role packs, so a pack cannot be tested on it. "rolecall compat" shows what happens when both are installed.`,
    );
  }
  if (found) return found;
  const hostPackage = openPackage("reference:role-packs");
  const host = knownHost(hostPackage);
  if (!host) throw new CannotRunError("The built-in host is damaged. Install rolecall again.");
  return { host, hostPackage };
}
