import { sep } from "node:path";
import type { PiPackage } from "../../../base/installed/pi-package.ts";
import { listed } from "../../../base/phrases.ts";
import type { ModelInPi } from "../../../rig/inside/probe-protocol.ts";
import type { PiSetup } from "../../../rig/pi-setup.ts";
import { NotObservable, TargetFailure } from "../../../rig/target.ts";
import { Driver } from "../../host/driver.ts";
import { forRolesInPlace } from "../../own-roles/launch.ts";
import { ofFile } from "../../own-roles/roles-to-launch.ts";
import type { Delivery } from "../../packs/delivery.ts";
import { install } from "../../packs/install.ts";
import type { LonePack } from "../../packs/lone-pack.ts";
import { isReference, type PackHost } from "./choose-hosts.ts";
import { placeholderTools, scriptedModels } from "./outside-needs.ts";

/** What is the same on every host. */
export interface PackUnderTest {
  alone: LonePack;
  delivery: Delivery;
  /** The packages beside it that are no hosts. */
  companions: PiPackage[];
  /** Its peers that are not here, and whose tools or skills its roles may need. */
  absentPeers: string[];
  notes: Set<string>;
}

/** The pack as it would be published, installed beside one host in a Pi of their own. */
export class BesideHost {
  readonly found: PackHost;
  readonly under: PackUnderTest;
  readonly driver: Driver;
  readonly installed: PiPackage;
  /** Why Pi does not start with the two together. */
  startProblem?: string;
  /** Those that are scripted. */
  models: ModelInPi[] = [];

  private constructor(found: PackHost, under: PackUnderTest, driver: Driver, installed: PiPackage) {
    this.found = found;
    this.under = under;
    this.driver = driver;
    this.installed = installed;
  }

  static async start(setup: PiSetup, found: PackHost, under: PackUnderTest): Promise<BesideHost> {
    const { alone, delivery, companions, notes } = under;
    // An extension may ask before it copies.
    const dialogs = [...(found.host.dialogs ?? []), { matches: "agent|role", answer: true }];
    const driver = new Driver(
      setup,
      {
        ...forRolesInPlace(found.host),
        dialogs,
        ...(found.described?.list && !found.described.list.approximate && { list: found.described.list }),
      },
      found.hostPackage,
    );
    Object.assign(driver, { notes, launchProblem: found.launchProblem });
    await driver.beginCase();
    const installed = await install(alone.pack, setup.scratch);

    const files = new Set([delivery.shipped, delivery.written, ...delivery.ways.values()].flat());
    const roles = [...files].map((file) => ofFile(file));
    const sources = [found.hostPackage, ...companions, installed].map(({ source }) => source);
    setup.usersSettings = {
      packages: [...sources, ...(isReference(found) ? placeholderTools(setup, roles) : [])],
    };
    const known = roles.some(({ models }) => models.length > 0) ? await alone.models() : [];
    const { models, unknown } = scriptedModels(setup, roles, known);
    if (unknown.length > 0)
      notes.add(`Pi does not know the provider of ${listed(unknown)}, so users must add it.`);

    const beside = new BesideHost(found, under, driver, installed);
    beside.models = models;
    beside.startProblem = await beside.tryToStart();
    return beside;
  }

  /** Runs `work` in a Pi that has the pack's roles, skills and prompts, and none of its code. */
  async withoutExtensions<Result>(work: () => Promise<Result>): Promise<Result> {
    const { driver, installed } = this;
    const settings = driver.setup.usersSettings;
    await driver.stop();
    this.replacePack([{ source: installed.source, extensions: [] }]);
    try {
      return await work();
    } finally {
      await driver.stop();
      driver.setup.usersSettings = settings;
    }
  }

  /** With paths as the pack's author knows them, and the same on every run. */
  inOwnTerms(text: string): string {
    return this.driver.setup.scratch.abbreviate(text.replaceAll(this.installed.folder + sep, ""));
  }

  private replacePack(entries: object[]): void {
    const { setup } = this.driver;
    const packages = [setup.usersSettings?.packages].flat();
    setup.usersSettings = {
      packages: packages.flatMap((each) => (each === this.installed.source ? entries : [each])),
    };
  }

  private async tryToStart(): Promise<string | undefined> {
    const { hostPackage, host } = this.found;
    try {
      await this.driver.session();
      return undefined;
    } catch (error) {
      if (!(error instanceof TargetFailure)) throw error;
      this.replacePack([]);
      const withoutPack = new Driver(this.driver.setup, host, hostPackage);
      await withoutPack.session().catch((cause: Error) => {
        throw new NotObservable(`${hostPackage.name} does not load, even without the pack. ${cause.message}`);
      });
      await withoutPack.stop();
      return `Pi does not start with both ${hostPackage.name} and the pack. ${error.message}`;
    }
  }
}
