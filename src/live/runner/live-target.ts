import type { GivenParent } from "../../../spec/generated/case-file.ts";
import type { RoleLocation, RoleStyle } from "../../../spec/generated/host-description.ts";
import type { Profile } from "../../../spec/generated/operations.ts";
import type { Host } from "../../base/descriptions/resolve-host.ts";
import type { PiPackage } from "../../base/installed/pi-package.ts";
import { paneOf, paneProblem } from "../../rig/panes.ts";
import { type LiveOptions, PiSetup } from "../../rig/pi-setup.ts";
import type { Scratch } from "../../rig/scratch.ts";
import {
  type Input,
  type LiveControls,
  type OperationName,
  type Output,
  performWith,
  type Target,
} from "../../rig/target.ts";
import { Driver } from "../host/driver.ts";
import { isProse } from "../host/listing.ts";
import { liveOperations } from "../profiles/live-operations.ts";

/** A described host, unchanged, in a real Pi. Pi starts with the first operation. */
export async function openLiveTarget(
  host: Host,
  hostPackage: PiPackage,
  options: LiveOptions,
): Promise<LiveTarget> {
  return new LiveTarget(new Driver(await PiSetup.create(options), host, hostPackage));
}

export class LiveTarget implements Target {
  readonly kind = "live";
  readonly driver: Driver;
  readonly scratch: Scratch;
  readonly profiles: Profile[];
  readonly locations: RoleLocation[];
  readonly notes: Set<string>;

  constructor(driver: Driver) {
    this.driver = driver;
    this.scratch = driver.setup.scratch;
    this.profiles = driver.host.profiles;
    this.locations = driver.host.locations;
    this.notes = driver.notes;
  }

  get isReference(): boolean {
    return this.driver.host.name.startsWith("reference:");
  }

  get style(): RoleStyle {
    return this.driver.host.write ?? {};
  }

  get live(): LiveControls {
    const { driver } = this;
    const { launch, list, plant, env } = driver.host;
    return {
      launches: launch !== undefined && !driver.launchProblem && !paneProblem(paneOf(launch)),
      launchTool: launch?.tool,
      listing: !list ? "none" : isProse(list) ? "prose" : list.approximate ? "approximate" : "exact",
      unprovedTools: launch?.unprovedTools,
      needsHome: JSON.stringify([plant, env]).includes("{home}"),
      unsimulated: driver.unsimulated,
      wasReused: driver.isReused,
      require: (feature) => {
        const problem = driver.features.get(feature);
        if (problem) throw problem;
      },
      actAs: (user: GivenParent) => driver.actAs(user),
    };
  }

  beginCase(): Promise<void> {
    return this.driver.beginCase();
  }

  install(folder: string, position: "before-host" | "after-host"): void {
    this.driver.install(folder, position);
  }

  async start(): Promise<void> {
    await this.driver.session();
  }

  stop(): Promise<void> {
    return this.driver.stop();
  }

  perform<Name extends OperationName>(name: Name, input: Input<Name>): Promise<Output<Name>> {
    return performWith(liveOperations, this.driver, name, input);
  }

  close(): Promise<void> {
    return this.driver.setup.close();
  }
}
