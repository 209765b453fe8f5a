import { existsSync } from "node:fs";
import { join } from "node:path";
import type { Profile } from "../../../spec/generated/host-description.ts";
import { describedHosts } from "../../../spec/generated/hosts.ts";
import { completed } from "../../base/descriptions/read-description.ts";
import { hostBySignature } from "../../base/descriptions/recognise-host.ts";
import { type Host, resolveHost } from "../../base/descriptions/resolve-host.ts";
import { CannotRunError } from "../../base/errors.ts";
import type { Identity } from "../../base/installed/identity.ts";
import type { PiPackage } from "../../base/installed/pi-package.ts";
import { atPointer } from "../../base/json-pointer.ts";
import type { ToolInPi } from "../../rig/inside/probe-protocol.ts";
import type { PiSetup } from "../../rig/pi-setup.ts";
import { TargetFailure } from "../../rig/target.ts";
import { Driver, skippedInSilence } from "../host/driver.ts";
import { discover, type Undrivable } from "./discover.ts";
import { TrialLaunches } from "./trial-launches.ts";

export interface OpenOptions {
  /** False where no chosen case launches or lists. */
  needsDriving: boolean;
  /** Whether a built-in description may serve as a first guess. */
  guesses: boolean;
}

/** A driver for any package: its descriptions, with whatever they leave open found by discovery. */
export async function openDriver(
  setup: PiSetup,
  hostPackage: PiPackage,
  { given, builtIn, namesake }: Identity,
  { needsDriving, guesses }: OpenOptions,
): Promise<Driver> {
  const launch = given.launch?.tool
    ? given.launch
    : builtIn?.launch && { ...builtIn.launch, ...given.launch };
  const described: Host = { ...resolveHost(completed({}, hostPackage)), ...builtIn, ...given, launch };
  described.profiles = withDelegation(described.profiles);
  const driver = new Driver(setup, { ...described }, hostPackage);
  if (described.note) driver.notes.add(described.note);
  if (hostPackage.manifest.lookAlike === true)
    driver.notes.add(
      `This run is simulated: the package is a look-alike of ${hostPackage.name}, and not that host.`,
    );
  const isMeasured =
    builtIn?.measuredOn?.includes(hostPackage.version ?? builtIn.release) && !given.launch?.tool;
  if (isMeasured || !needsDriving || !described.profiles.includes("catalog")) return driver;

  const guess = (tools: ToolInPi[]): Host | undefined =>
    builtIn ?? namesake ?? (guesses ? hostBySignature(describedHosts, tools) : undefined);
  driver.isDiscovering = true;
  const problem = await discover(new TrialLaunches(driver), {
    given,
    guess,
    isTrusted: builtIn !== undefined,
  });
  await driver.stop();
  if (problem) {
    driver.host = { ...described, launch: launch?.arguments && launch.tool ? launch : undefined };
    // Where the gap is the stand-in's, nothing has cast doubt on the built-in listing.
    const list = driver.everUnsimulated.length > 0 ? described.list : given.list;
    await settle(driver, problem, list !== undefined || described.tasks !== undefined);
  } else if (builtIn) {
    // A listing of the host's own that showed the planted roles is exact.
    const { list, write, launch: found } = driver.host;
    if (list && list.roles === builtIn.list?.roles) driver.host.list = builtIn.list;
    driver.host.write = { ...write, keys: write?.keys ?? builtIn.write?.keys };
    if (found?.arguments === builtIn.launch?.arguments)
      driver.host.launch = { ...builtIn.launch, ...found } as Host["launch"];
  }
  driver.isDiscovering = false;
  return driver;
}

/** Every host that has roles is judged on how it delegates to them. */
function withDelegation(profiles: Profile[]): Profile[] {
  return [
    ...new Set(
      profiles.flatMap((profile): Profile[] => (profile === "catalog" ? [profile, "delegation"] : [profile])),
    ),
  ];
}

/** A host that stops Pi has failed. One that rolecall only could not drive has not. */
async function settle(
  driver: Driver,
  { message: problem, attempts, mayLoad }: Undrivable,
  hasOtherWays: boolean,
): Promise<void> {
  const { hostPackage } = driver;
  let isSkipped = false;
  try {
    await driver.beginCase();
    const { extensions } = await (await driver.session()).probe("resolve", { source: hostPackage.source });
    // A package that declares no extension is no host, and has broken no promise.
    isSkipped = extensions.length === 0 && atPointer(hostPackage.manifest, "/pi/extensions/0") !== undefined;
    if (isSkipped) throw new TargetFailure("not-loaded", skippedInSilence(hostPackage));
  } catch (error) {
    if (!(error instanceof TargetFailure)) throw error;
    if ((mayLoad && !isSkipped) || !offersExtension(hostPackage)) throw new CannotRunError(problem);
    await driver.stop();
    return driver.failToLoad(error);
  }
  if (!hasOtherWays) throw new CannotRunError(problem);
  driver.launchProblem = "rolecall found no launch that works.";
  driver.notes.add(
    `No launch worked, so roles are judged by the host's listing alone. ${attempts.join(" ")}`,
  );
}

/** Pi takes any other folder for a module, and stops when it is none. */
function offersExtension({ folder, manifest }: PiPackage): boolean {
  const entries = ["extensions", "index.ts", "index.js"];
  return (
    "pi" in manifest || /\.[jt]s$/.test(folder) || entries.some((entry) => existsSync(join(folder, entry)))
  );
}
