import type { RoleLocation, RoleStyle } from "../../spec/generated/host-description.ts";
import type { Profile } from "../../spec/generated/operations.ts";
import type { Host } from "../descriptions/resolve-host.ts";
import { LiveHost } from "../host/live-host.ts";
import type { PiPackage } from "../installed/pi-package.ts";
import { type LiveOptions, PiSetup } from "../pi/pi-setup.ts";
import type { Scratch } from "../pi/scratch.ts";
import { type Input, type OperationName, type Output, performWith, type Target } from "../pi/target.ts";
import { liveOperations } from "../profiles/live-operations.ts";

/** A described host, unchanged, in a real Pi. Pi starts with the first operation. */
export async function openLiveTarget(
  host: Host,
  hostPackage: PiPackage,
  options: LiveOptions,
): Promise<LiveTarget> {
  return new LiveTarget(new LiveHost(await PiSetup.create(options), host, hostPackage));
}

export class LiveTarget implements Target {
  readonly kind = "live";
  readonly live: LiveHost;
  readonly scratch: Scratch;
  readonly profiles: Profile[];
  readonly locations: RoleLocation[];
  readonly style: RoleStyle;
  readonly notes: Set<string>;

  constructor(live: LiveHost) {
    this.live = live;
    this.scratch = live.setup.scratch;
    this.profiles = live.host.profiles;
    this.locations = live.host.locations;
    this.style = live.host.write ?? {};
    this.notes = live.notes;
  }

  get isReference(): boolean {
    return this.live.host.name.startsWith("reference:");
  }

  beginCase(): Promise<void> {
    return this.live.beginCase();
  }

  install(folder: string, position: "before-host" | "after-host"): void {
    this.live.install(folder, position);
  }

  async start(): Promise<void> {
    await this.live.session();
  }

  stop(): Promise<void> {
    return this.live.stop();
  }

  perform<Name extends OperationName>(name: Name, input: Input<Name>): Promise<Output<Name>> {
    return performWith(liveOperations, this.live, name, input);
  }

  close(): Promise<void> {
    return this.live.setup.close();
  }
}
