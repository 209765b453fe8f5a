import type { RoleLocation, RoleStyle } from "../../../../spec/generated/host-description.ts";
import type { Profile } from "../../../../spec/generated/operations.ts";
import type { PackRoles, RoleOnHost, Way } from "../../../../spec/generated/test-report.ts";
import { groupBy } from "../../../base/group-by.ts";
import { labelOf } from "../../../base/installed/pi-package.ts";
import { registeredNames } from "../../../rig/owned-names.ts";
import { PiSetup } from "../../../rig/pi-setup.ts";
import type { Scratch } from "../../../rig/scratch.ts";
import {
  type Input,
  NotObservable,
  type OperationHandlers,
  type OperationName,
  type Output,
  performWith,
  type Target,
} from "../../../rig/target.ts";
import { wayOf } from "../../../static/packs/pack-hosts.ts";
import { peerNameProblems } from "../../../static/packs/pack-problems.ts";
import { install } from "../../packs/install.ts";
import { LonePack } from "../../packs/lone-pack.ts";
import { describeClash, nameClashes } from "../../packs/name-clashes.ts";
import type { BesideHost, PackUnderTest } from "./beside-host.ts";
import { isReference, referenceHost } from "./choose-hosts.ts";
import type { Launched } from "./launch-role.ts";
import type { PackOnHost } from "./pack-on-host.ts";

const operations: OperationHandlers<PackTarget> = {
  async discover(target, { after, ...question }) {
    if (after === "install") return (await target.installed()).discover(question);
    return target.under.alone.discover({ ...question, after });
  },
  resources: ({ under }) => under.alone.resources(),
  childScope(target) {
    const asking = target.hosts.find(({ found }) => found.described && wayOf(found.described) === "event");
    return target.under.alone.childScope(asking?.found ?? referenceHost());
  },
  async list({ hosts }) {
    const listing = await hosts[0]?.listing();
    if (!listing) throw new NotObservable("No host beside the pack has a listing.");
    return listing;
  },
  async collisions({ under: { alone }, hosts }) {
    const taken = registeredNames(alone.pack, await (await alone.session()).probe("names", {}));
    const problems = peerNameProblems(alone.pack, taken);
    for (const each of hosts) problems.unshift(...(await clashesOn(await each.beside())));
    return { problems: [...new Set(problems)] };
  },
};

async function clashesOn(beside: BesideHost): Promise<string[]> {
  const { driver, installed, found, under, startProblem } = beside;
  // Any other cause is the listing's to report.
  if (startProblem) return startProblem.includes(" conflicts with ") ? [beside.inOwnTerms(startProblem)] : [];
  const clashes = await nameClashes(await driver.session(), [
    found.hostPackage,
    ...under.companions,
    installed,
  ]);
  return clashes.filter(({ takers }) => takers.some(({ owner }) => owner === installed)).map(describeClash);
}

/** A role pack in real Pi: alone, to see how it offers its roles, and as published beside each host. */
export class PackTarget implements Target {
  readonly kind = "live";
  readonly profiles: Profile[] = ["role-packs"];
  readonly locations: RoleLocation[] = [];
  readonly style: RoleStyle = {};
  readonly ways: Way[];
  readonly under: PackUnderTest;
  readonly hosts: PackOnHost[];
  readonly scratch: Scratch;
  readonly notes: Set<string>;
  private installedAlone?: LonePack;

  constructor(under: PackUnderTest, hosts: PackOnHost[]) {
    this.under = under;
    this.hosts = hosts;
    this.ways = [...under.delivery.ways.keys()].sort();
    this.scratch = under.alone.setup.scratch;
    this.notes = under.notes;
  }

  /** The pack as it would be published, with no host. */
  async installed(): Promise<LonePack> {
    if (this.installedAlone) return this.installedAlone;
    const { pack, setup: first } = this.under.alone;
    const setup = await PiSetup.create({ ...first.options, keepScratch: false });
    this.installedAlone = new LonePack(setup, await install(pack, setup.scratch));
    return this.installedAlone;
  }

  /** One row for each role that was launched on some host. */
  table(): PackRoles {
    const launched = this.hosts.map((onHost) => groupBy(onHost.launched.values(), ({ role }) => role.name));
    const names = [...new Set(launched.flatMap((byName) => [...byName.keys()]))];
    return {
      ways: this.ways,
      hosts: this.hosts.map(({ found }) =>
        isReference(found) ? found.host.name : labelOf(found.hostPackage),
      ),
      roles: names
        .sort()
        .map((name) => ({ name, onHosts: launched.map((byName) => cellOf(byName.get(name))) })),
    };
  }

  // A pack's cases write no files, so there is nothing to clear.
  async beginCase(): Promise<void> {}

  async start(): Promise<void> {
    await this.under.alone.session();
  }

  stop(): Promise<void> {
    return this.under.alone.stop();
  }

  perform<Name extends OperationName>(name: Name, input: Input<Name>): Promise<Output<Name>> {
    return performWith(operations, this, name, input);
  }

  async close(): Promise<void> {
    const users = [this.under.alone, this.installedAlone, ...this.hosts];
    await Promise.all(users.map((each) => each?.setup.close()));
  }
}

/** Two files may give one name. */
function cellOf(namesakes: Launched[] = []): RoleOnHost {
  const faults = [...new Set(namesakes.flatMap((each) => Object.keys(each.faults)))] as RoleOnHost["faults"];
  const child = namesakes.find((each) => each.child)?.child;
  const quiet = namesakes.some(({ gaps }) => Object.keys(gaps).length > 0)
    ? "not-observable"
    : child
      ? "pass"
      : "not-applicable";
  return {
    status: faults.length > 0 ? "fail" : quiet,
    ...(child && { tools: child.tools, model: child.model }),
    faults,
  };
}
