import { basename } from "node:path";
import type { Listing } from "../../../../spec/generated/operations.ts";
import { discoveryApiVersion } from "../../../../spec/profiles/role-packs/protocol.ts";
import { isFolder } from "../../../base/files/paths.ts";
import { ownerOf } from "../../../base/installed/pi-package.ts";
import { listed, quoted } from "../../../base/phrases.ts";
import { namesOwnedBy } from "../../../rig/owned-names.ts";
import type { PiSetup } from "../../../rig/pi-setup.ts";
import { NotObservable, TargetFailure } from "../../../rig/target.ts";
import { markdownIn, readPack } from "../../../static/packs/find-pack.ts";
import { wayOf, waysInWords } from "../../../static/packs/pack-hosts.ts";
import { readingOn } from "../../../static/packs/pack-roles.ts";
import { installScriptDoubt } from "../../../static/packs/read-manifest.ts";
import {
  declaredRoleFiles,
  isRoleFile,
  originalsIn,
  registeredRoleFiles,
} from "../../../static/packs/role-files.ts";
import { stemOf } from "../../../static/roles/check-role.ts";
import { readerOf } from "../../../static/roles/dialects/reader.ts";
import { walkMarkdown } from "../../../static/roles/walk.ts";
import { listRoles } from "../../host/listing.ts";
import type { Fault } from "../judgement.ts";
import { BesideHost, type PackUnderTest } from "./beside-host.ts";
import type { PackHost } from "./choose-hosts.ts";
import { type Launched, launchRole } from "./launch-role.ts";

interface Offer {
  files: string[];
  /** Those of them that lie in the host's own role folders. */
  copies: string[];
  /** Why the host cannot take the pack at all. */
  refusal?: string;
}

export interface Problem {
  message: string;
  faults: Fault[];
}

/** If the host starts none of this many roles, it has not taken the pack. */
const mostTrials = 3;

/** Which roles of the pack one host gets, and what becomes of them. Each is found once, when a case first asks. */
export class PackOnHost {
  readonly setup: PiSetup;
  readonly found: PackHost;
  /** By file. */
  readonly launched = new Map<string, Launched>();
  private readonly under: PackUnderTest;
  private started?: Promise<BesideHost>;
  private offered?: Promise<Offer>;
  private launches?: Promise<Launched[]>;

  constructor(setup: PiSetup, found: PackHost, under: PackUnderTest) {
    this.setup = setup;
    this.found = found;
    this.under = under;
  }

  beside(): Promise<BesideHost> {
    this.started ??= BesideHost.start(this.setup, this.found, this.under);
    return this.started;
  }

  /** Undefined where the host has no exact listing that can be read. */
  async listing(): Promise<Listing | undefined> {
    const { described, hostPackage } = this.found;
    if (!described?.list || described.list.approximate) return undefined;
    const { driver } = await this.beside();
    try {
      return await listRoles(driver, { packs: [], refresh: true });
    } catch (error) {
      // An extension may rewrite the results of tools, and the model can still read them.
      if (!(error instanceof TargetFailure && error.failure === "bad-reply")) throw error;
      this.under.notes.add(`rolecall could not read the listing of ${hostPackage.name} beside this pack.`);
      return undefined;
    }
  }

  /** Undefined where there is nothing to judge by. */
  async unlisted(): Promise<Problem[] | undefined> {
    const { files, copies, refusal } = await this.offer();
    if (refusal) return [{ message: refusal, faults: ["*"] }];
    const listing = await this.listing();
    const { described, hostPackage } = this.found;
    if (!listing || !described) return undefined;
    const { name: packName = null } = this.under.alone.pack.manifest;
    const host = hostPackage.name;
    return files.flatMap((file) => {
      const reading = readingOn(file, readerOf(described));
      const name = reading?.refusals.length === 0 ? reading.name : stemOf(file);
      const role = listing.roles.find((each) => each.name === name);
      const isNamed = role?.pack === undefined || role.pack === packName || copies.includes(file);
      if (role && role.source !== "builtin" && isNamed) return [];
      const complaint = listing.diagnostics.find((each) => each.file === file || each.role === name);
      const problem = (words: string): Problem[] => [{ message: `${host} ${words}`, faults: [name] }];
      if (complaint) return problem(`does not list "${name}" from this pack: ${complaint.message}`);
      if (role) {
        const as = role.pack ? `as a role of ${role.pack}` : "without a pack's name";
        return problem(`lists "${name}" ${as}, not under ${JSON.stringify(packName)}.`);
      }
      return reading?.isHidden ? [] : problem(`does not list "${name}", and gives no reason.`);
    });
  }

  /** None where the host has not taken the pack. */
  launchAll(): Promise<Launched[]> {
    this.launches ??= this.offer().then(async ({ files }) => {
      for (const file of files) await this.launch(file);
      await this.retryBlocked();
      return [...this.launched.values()];
    });
    return this.launches;
  }

  private async launch(file: string): Promise<Launched> {
    const launched = this.launched.get(file) ?? (await launchRole(await this.beside(), file));
    this.launched.set(file, launched);
    return launched;
  }

  /** A pack's extension may let only its own commands start a role. That is a choice, and no fault. */
  private async retryBlocked(): Promise<void> {
    const blocked = [...this.launched].filter(([, { wasBlocked }]) => wasBlocked);
    if (blocked.length === 0) return;
    const beside = await this.beside();
    await beside.withoutExtensions(async () => {
      for (const [file, { role }] of blocked) {
        const again = await launchRole(beside, file);
        if (again.wasBlocked) continue;
        const gap = `${quoted(role.name)} needs the pack's extension, which blocks a direct launch.`;
        this.launched.set(file, again.child ? again : { role, faults: {}, gaps: { launch: gap } });
        if (again.child)
          this.under.notes.add(
            "The pack's extension blocks a direct launch of some roles, so they ran without it.",
          );
      }
    });
  }

  private offer(): Promise<Offer> {
    this.offered ??= this.findOffer();
    return this.offered;
  }

  private async findOffer(): Promise<Offer> {
    const { driver, installed, startProblem } = await this.beside();
    if (startProblem) return { files: [], copies: [], refusal: startProblem };
    const { described } = this.found;
    const { delivery, companions } = this.under;
    const session = await driver.session();
    const answers = await session.probe("discover", { apiVersion: discoveryApiVersion });
    const pack = readPack(installed.folder);
    const isOwn = (file: string): boolean =>
      (ownerOf([installed, ...companions], file) ?? installed) === installed;
    const byWay = {
      event: registeredRoleFiles(answers).filter(isOwn),
      manifest: declaredRoleFiles(pack),
      copies: [],
    };

    if (delivery.ways.has("copies")) await session.parent.listenOnce();
    const copies = delivery.ways.has("copies") ? this.copiesOf(installed.folder) : [];
    // The host may have read its folders before the copies came, as it will not at the user's next start.
    if (copies.length > 0) await driver.stop();
    await driver.sessionWithPacks([], true);
    const isCopied = (file: string): boolean => copies.some((copy) => basename(copy) === basename(file));
    const asked = (described ? byWay[wayOf(described)] : []).filter((file) => !isCopied(file));
    if (asked.length + copies.length > 0) return { files: [...asked, ...copies], copies };

    // The host may have a way that rolecall does not know of, and only a launch tells.
    for (const files of [byWay.manifest, byWay.event, markdownIn(pack).filter(isRoleFile)]) {
      if (await this.startsAny(files)) return { files, copies };
      this.launched.clear();
    }
    return { files: [], copies, refusal: await this.whyNotTaken() };
  }

  /** A host may put roles of its own in its folders, so a copy must have an original. */
  private copiesOf(packFolder: string): string[] {
    const folders = this.found.host.locations.map(({ path }) => this.setup.scratch.expand(path));
    const present = folders.filter(isFolder).flatMap(walkMarkdown).filter(isRoleFile);
    const written = this.under.delivery.written.map((file) => basename(file));
    const originals = originalsIn(packFolder, present);
    return present.filter((file, index) => originals[index] || written.includes(basename(file)));
  }

  private async startsAny(files: string[]): Promise<boolean> {
    const { host, described, launchProblem } = this.found;
    if (described && (launchProblem || !host.launch)) return false;
    for (const file of files.slice(0, mostTrials)) if ((await this.launch(file)).child) return true;
    const gap = [...this.launched.values()].find(({ gaps }) => gaps.launch)?.gaps.launch;
    if (gap && !described) throw new NotObservable(gap);
    return false;
  }

  private async whyNotTaken(): Promise<string> {
    const { alone, delivery } = this.under;
    const { commands } = namesOwnedBy(alone.pack, await (await alone.session()).probe("names", {}));
    const names = commands.filter(({ kind }) => kind === "extension").map(({ name }) => `/${name}`);
    // A pack that copies its roles at the user's word has not failed by waiting for it.
    if (delivery.ways.has("copies") && delivery.written.length === 0 && names.length > 0)
      throw new NotObservable(
        `The pack copied no role when Pi started. It may wait for ${listed(names)}: run that, and then "rolecall test roles".`,
      );
    const doubt = delivery.written.length === 0 && installScriptDoubt(alone.pack.manifest);
    if (doubt)
      throw new NotObservable(`${this.found.hostPackage.name} gets none of the pack's roles. ${doubt}`);
    const offers = `It delivers them ${waysInWords([...delivery.ways.keys()])}.`;
    return `${this.found.hostPackage.name} gets none of the pack's roles. ${offers} ${howToReach(this.found)}`;
  }
}

function howToReach({ described, host }: PackHost): string {
  const key = described && readerOf(described).packs?.manifestKeys?.at(-1);
  if (key) return `Name their folder under "${key}" in package.json.`;
  if (described && wayOf(described) === "event")
    return "Register them when the host emits its discovery event.";
  return `Have an extension copy them to ${host.locations[0]?.path ?? "a folder that the host reads"}.`;
}
