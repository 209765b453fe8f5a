import type { RoleLocation, RoleStyle } from "../../../spec/generated/host-description.ts";
import type { Profile } from "../../../spec/generated/operations.ts";
import type { Driver } from "../../host/driver.ts";
import { listRoles } from "../../host/listing.ts";
import type { PiPackage } from "../../installed/pi-package.ts";
import { registeredNames } from "../../pi/owned-names.ts";
import type { Scratch } from "../../pi/scratch.ts";
import {
  type Input,
  type OperationHandlers,
  type OperationName,
  type Output,
  performWith,
  type Target,
} from "../../pi/target.ts";
import { peerNameProblems } from "../pack-problems.ts";
import type { LonePack } from "./lone-pack.ts";
import { describeClash, nameClashes } from "./name-clashes.ts";

const operations: OperationHandlers<PackTarget> = {
  discover: ({ alone }, input) => alone.discover(input),
  resources: ({ alone }) => alone.resources(),
  childScope: ({ alone, besideHost }) => alone.childScope(besideHost),
  list: ({ besideHost }, input) => listRoles(besideHost, input),
  async collisions({ besideHost, alone, others }) {
    const taken = registeredNames(alone.pack, await (await alone.session()).probe("names", {}));
    const clashes = await nameClashes(await besideHost.session(), [...others, alone.pack]);
    const own = clashes.filter(({ takers }) => takers.some(({ owner }) => owner === alone.pack));
    return { problems: [...own.map(describeClash), ...peerNameProblems(alone.pack, taken)] };
  },
};

/** A role pack in real Pi: once alone, to see how it answers, and once beside a host. */
export class PackTarget implements Target {
  readonly kind = "live";
  readonly profiles: Profile[] = ["role-packs"];
  readonly locations: RoleLocation[] = [];
  readonly style: RoleStyle = {};
  readonly alone: LonePack;
  readonly besideHost: Driver;
  /** The host and whatever else is installed beside the pack. */
  readonly others: PiPackage[];
  readonly scratch: Scratch;
  readonly notes: Set<string>;

  constructor(alone: LonePack, besideHost: Driver, others: PiPackage[]) {
    this.alone = alone;
    this.besideHost = besideHost;
    this.others = others;
    this.scratch = alone.setup.scratch;
    this.notes = besideHost.notes;
  }

  // A pack's cases write no files, so there is nothing to clear.
  async beginCase(): Promise<void> {}

  async start(): Promise<void> {
    await this.alone.session();
  }

  stop(): Promise<void> {
    return this.alone.stop();
  }

  perform<Name extends OperationName>(name: Name, input: Input<Name>): Promise<Output<Name>> {
    return performWith(operations, this, name, input);
  }

  async close(): Promise<void> {
    await Promise.all([this.alone.setup.close(), this.besideHost.setup.close()]);
  }
}
