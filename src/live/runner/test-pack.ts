import type { TestReport } from "../../../spec/generated/test-report.ts";
import { allHosts } from "../../base/descriptions/named-host.ts";
import { packageNameOf } from "../../base/descriptions/resolve-host.ts";
import { UsageError } from "../../base/errors.ts";
import { knownHost } from "../../base/installed/identity.ts";
import { labelOf, openPackage, type PiPackage } from "../../base/installed/pi-package.ts";
import { inWords } from "../../base/phrases.ts";
import { findPi } from "../../rig/find-pi.ts";
import { type LiveOptions, PiSetup } from "../../rig/pi-setup.ts";
import { declaresRoles, offersPi } from "../../static/packs/find-pack.ts";
import { wayOf } from "../../static/packs/pack-hosts.ts";
import { peerSupport } from "../compat/peer-support.ts";
import { type Delivery, deliveryOf } from "../packs/delivery.ts";
import { install, isPublishable } from "../packs/install.ts";
import { LonePack } from "../packs/lone-pack.ts";
import {
  asHost,
  namedPeers,
  openBeside,
  type PackHost,
  referenceHost,
} from "../profiles/role-packs/choose-hosts.ts";
import { PackOnHost } from "../profiles/role-packs/pack-on-host.ts";
import { PackTarget } from "../profiles/role-packs/pack-target.ts";
import type { TestOptions } from "./test-options.ts";
import { type OpenSubject, testSubject } from "./test-run.ts";

export interface TestPackOptions extends TestOptions {
  /** Hosts to test the pack on, and packages to install beside it. Unless one is a host, its installed peers join them. */
  with?: string[];
  /** The host that serves for the discovery event where no other does. Default: `reference:role-packs`. */
  eventHost?: string;
}

/** Runs the pack suite against a role pack in real Pi. This runs the code of every package given, and of its peers. */
export function testPack(location: string, options: TestPackOptions = {}): Promise<TestReport> {
  const pack = openPackage(location);
  const given = (options.with ?? []).map((choice) => openBeside(pack, choice));
  const target = [pack, ...given].map(({ folder }) => folder);
  return testSubject("pack", { ...options, target }, async (targetOptions, chosen) => {
    if (knownHost(pack)) throw new UsageError(`${pack.name} is a host. Test it with "rolecall test host".`);
    const live = { ...targetOptions, pi: findPi(options.pi) };
    const launches = chosen.some((id) => /^role-packs\/pack-(roles-start|children-as-meant)\//.test(id));
    const setup = await PiSetup.create(live);
    try {
      return await open(pack, given, setup, options, (each) => asHost(each, live, launches));
    } catch (error) {
      await setup.close();
      throw error;
    }
  });
}

const hostNamed = (name: string): PackHost["described"] =>
  allHosts().find((host) => packageNameOf(host) === name);

async function open(
  pack: PiPackage,
  given: PiPackage[],
  setup: PiSetup,
  { eventHost }: TestPackOptions,
  recognise: (each: PiPackage) => Promise<PackHost | undefined>,
): Promise<OpenSubject> {
  const live: LiveOptions = setup.options;
  const hosts: PackHost[] = [];
  const companions: PiPackage[] = [];
  const isHere = (name: string): boolean =>
    [...hosts.map(({ hostPackage }) => hostPackage), ...companions].some((each) => each.name === name);
  async function add(each: PiPackage): Promise<void> {
    const host = await recognise(each);
    if (host) hosts.push(host);
    else companions.push(each);
  }
  for (const each of new Map(given.map((one) => [one.folder, one])).values()) await add(each);
  const isChosen = hosts.length > 0;
  const peers = namedPeers(pack);
  for (const { name, folder } of isChosen ? [] : peers)
    if (folder && !isHere(name)) await add(openPackage(folder));

  // Pi takes a folder that offers it nothing for a module, and stops. From npm, the same package does no harm.
  const worksOnlyFromNpm = declaresRoles(pack) && !offersPi(pack) && isPublishable(pack);
  const alone = new LonePack(setup, pack, worksOnlyFromNpm ? await install(pack, setup.scratch) : pack);
  const delivery = await deliveryOf(
    alone,
    hosts.map(({ host, described }) => described ?? host),
  );
  const peerHosts = peers.flatMap(({ name }) => hostNamed(name) ?? []);
  assertPack(pack, delivery, peerHosts.length > 0);

  const asks = (host: PackHost["described"]): boolean => host !== undefined && wayOf(host) === "event";
  const needsEventHost = delivery.ways.has("event") || peerHosts.some(asks);
  if (!isChosen && needsEventHost && !hosts.some(({ described }) => asks(described))) {
    if (eventHost) await add(openPackage(eventHost));
    if (!hosts.some(({ described }) => asks(described))) hosts.push(referenceHost());
  }

  const absent = peers.map(({ name }) => name).filter((name) => !isHere(name));
  const untried = absent.filter(hostNamed);
  const notes = new Set([
    ...hosts.flatMap(({ described }) => described?.note ?? []),
    ...outsidePeerRange(pack, hosts, live.pi.version),
    ...(untried.length > 0
      ? [
          `Nothing was run on ${inWords(untried)}, which the pack is for. Install a host, or give it with --with.`,
        ]
      : []),
    ...(worksOnlyFromNpm
      ? [
          'Pi does not start with the pack as a local folder. Add "extensions": [] under "pi" in package.json.',
        ]
      : []),
    ...(isPublishable(pack) ? [] : ["npm would not publish the pack, so it was tested where it lies."]),
  ]);
  const under = {
    alone,
    delivery,
    companions,
    notes,
    absentPeers: absent.filter((name) => !hostNamed(name)),
  };
  const onHosts: PackOnHost[] = [];
  for (const host of hosts) onHosts.push(new PackOnHost(await PiSetup.create(live), host, under));
  const target = new PackTarget(under, onHosts);
  const others = [...hosts.map(({ hostPackage }) => hostPackage), ...companions];
  return {
    subject: { kind: "pack", name: pack.name, version: pack.version, with: others.map(labelOf) },
    targets: [target],
    pi: live.pi,
    conclude: () => ({
      pack: target.table(),
      notes: live.keepScratch
        ? onHosts.map(
            ({ found, setup: { scratch } }) =>
              `The pack is installed beside ${found.hostPackage.name} in ${scratch.root}`,
          )
        : [],
    }),
  };
}

function assertPack(pack: PiPackage, { ways, shipped, hasRun }: Delivery, namesHost: boolean): void {
  // One whose extension fails may yet be a pack.
  const mayBe = offersPi(pack) && (namesHost || !hasRun);
  if (ways.size + shipped.length > 0 || mayBe) return;
  throw new UsageError(
    `${pack.folder} is not a role pack: it offers no roles, and names no host as a peer. Name the folder with the pack's package.json, or start one with "rolecall init pack".`,
  );
}

function outsidePeerRange(pack: PiPackage, hosts: PackHost[], piVersion: string): string[] {
  const members = hosts.map(({ hostPackage, host }) => ({ ...hostPackage, host, origin: "given" as const }));
  return peerSupport({ ...pack, origin: "given" }, members, piVersion)
    .filter(({ support }) => support === "unsupported")
    .map(
      ({ peer, range, installed }) =>
        `This ran on ${peer} ${installed}, which the pack's own peer range ${range} excludes.`,
    );
}
