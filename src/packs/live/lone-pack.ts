import type { Answers, Problems, Resources } from "../../../spec/generated/operations.ts";
import { discoveryApiVersion, discoveryChannel } from "../../../spec/profiles/role-packs/protocol.ts";
import { type Driver, skippedInSilence } from "../../host/driver.ts";
import type { PiPackage } from "../../installed/pi-package.ts";
import type { ResolvedInPi } from "../../pi/inside/probe-protocol.ts";
import type { PiSession } from "../../pi/pi-session.ts";
import type { PiSetup } from "../../pi/pi-setup.ts";
import { type Input, TargetFailure } from "../../pi/target.ts";
import { registeredRoleFiles } from "../role-files.ts";
import { missingInChild, packViewOf } from "./pack-view.ts";

/** A pack in a Pi with no host, where rolecall asks the questions itself. */
export class LonePack {
  readonly setup: PiSetup;
  readonly pack: PiPackage;
  private running?: PiSession;
  private hasReloaded = false;
  private firstAnswers?: Answers;
  private found?: ResolvedInPi;

  constructor(setup: PiSetup, pack: PiPackage) {
    this.setup = setup;
    this.pack = pack;
  }

  async session(): Promise<PiSession> {
    if (this.running?.process.isRunning) return this.running;
    this.setup.setPackages([this.pack.source]);
    const session = await this.setup.start();
    this.found = await session.probe("resolve", { source: this.pack.source });
    if (this.found.extensions.length === 0) {
      await session.process.stop();
      throw new TargetFailure("not-loaded", skippedInSilence(this.pack));
    }
    this.running = session;
    this.hasReloaded = false;
    return session;
  }

  async stop(): Promise<void> {
    await this.running?.process.stop();
  }

  async discover({ apiVersion, during, after }: Input<"discover">): Promise<Answers> {
    const isOrdinary = apiVersion === discoveryApiVersion && !during && !after;
    if (isOrdinary && this.firstAnswers) return this.firstAnswers;
    if (this.hasReloaded && !during && !after) await this.stop();
    const session = await this.session();
    if (after === "reload") await session.probe("reload", {}, "reloading its packages");
    if (after === "new-session") await session.newSession();
    this.hasReloaded ||= Boolean(during ?? after);

    session.takeNotices();
    const question = { apiVersion, waitForLate: isOrdinary };
    const { registrations } = await session.probe(
      during ? "discoverDuringShutdown" : "discover",
      question,
      "asking the pack for its roles",
    );
    const answers = {
      registrations,
      errors: session.takeNotices().filter((notice) => notice.includes(discoveryChannel)),
    };
    if (isOrdinary) this.firstAnswers = answers;
    return answers;
  }

  async resources(): Promise<Resources> {
    const { extensions, skills } = await this.resolved();
    return { extensions, skills: skills.map(({ path }) => path) };
  }

  /** Starts a second Pi as the host starts a child: from the same settings, with the host's variables. */
  async childScope({ host, hostPackage }: Driver): Promise<Problems> {
    const roleFiles = registeredRoleFiles(await this.discover({ apiVersion: discoveryApiVersion }));
    const { skills } = await this.resolved();
    this.setup.setPackages([hostPackage.source, this.pack.source]);
    const child = await this.setup
      .start({ env: host.launch?.childEnv })
      .finally(() => this.setup.setPackages([this.pack.source]));
    const missing = missingInChild({ roleFiles, skills }, await packViewOf(child));
    await child.process.stop();
    return {
      problems: missing.length > 0 ? [`A child of ${host.name} cannot resolve ${missing.join(", ")}.`] : [],
    };
  }

  /** Works for a pack that cannot load, too: a Pi without it is asked. */
  private async resolved(): Promise<ResolvedInPi> {
    if (this.found) return this.found;
    this.setup.setPackages([]);
    const bare = await this.setup.start();
    this.found = await bare.probe("resolve", { source: this.pack.source });
    await bare.process.stop();
    return this.found;
  }
}
