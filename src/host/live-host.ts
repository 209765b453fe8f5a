import type { LaunchRecipe } from "../../spec/generated/host-description.ts";
import type { PackListener } from "../../spec/generated/operations.ts";
import type { Host } from "../descriptions/resolve-host.ts";
import type { PiPackage } from "../installed/pi-package.ts";
import { namesOwnedBy } from "../pi/owned-names.ts";
import { herdrStandIn } from "../pi/pi-environment.ts";
import type { PiSession } from "../pi/pi-session.ts";
import type { PiSetup } from "../pi/pi-setup.ts";
import { hasTmux } from "../pi/private-tmux.ts";
import { TargetFailure } from "../pi/target.ts";

// Each call costs Pi more as its conversation grows.
const callsPerSession = 20;

/** A host in a real Pi. One process serves case after case, and is replaced only when it must be. */
export class LiveHost {
  readonly setup: PiSetup;
  readonly host: Host;
  readonly hostPackage: PiPackage;
  readonly notes = new Set<string>();
  private readonly companions: string[];
  private installed = { "before-host": [] as string[], "after-host": [] as string[] };
  private running?: PiSession;
  private loadedPackages = "";
  private leftovers?: "session" | "process";
  private hasLoaded = false;
  private loadFailure?: TargetFailure;

  /** `companions` are packages that stay installed beside the host. */
  constructor(setup: PiSetup, host: Host, hostPackage: PiPackage, companions: string[] = []) {
    this.setup = setup;
    this.host = host;
    this.hostPackage = hostPackage;
    this.companions = companions;
  }

  /** Takes over a Pi that already runs this host alone. */
  adopt(session: PiSession): void {
    this.running = session;
    this.loadedPackages = JSON.stringify(this.packages());
    this.hasLoaded = true;
  }

  /** Makes every start report this, so that a host which hangs at load costs one deadline. */
  failToLoad(failure: TargetFailure): void {
    this.loadFailure = failure;
  }

  async beginCase(): Promise<void> {
    if (this.leftovers === "process") await this.stop();
    // If that fails, Pi is gone, and the case starts another.
    if (this.leftovers === "session") await this.running?.newSession().catch(() => this.stop());
    this.leftovers = undefined;
    this.setup.reset();
    this.installed = { "before-host": [], "after-host": [] };
  }

  install(folder: string, position: "before-host" | "after-host"): void {
    this.installed[position].push(folder);
  }

  /** For a case that may leave children or messages behind. */
  restartAfterCase(): void {
    this.leftovers = "process";
  }

  /** For a case whose children have all ended. It takes back `restartAfterCase`. */
  newSessionAfterCase(): void {
    this.leftovers = "session";
  }

  async stop(): Promise<void> {
    this.leftovers = undefined;
    await this.running?.process.stop();
  }

  /** A running Pi with the case's packages loaded. */
  async session(): Promise<PiSession> {
    if (!this.running?.process.isRunning) return this.startPi();
    if (this.loadedPackages !== JSON.stringify(this.packages())) {
      this.writeSettings();
      await this.running.probe("reload", {}, "reloading its packages");
    }
    return this.running;
  }

  /** The same, with these packs answering discovery and, if asked, the host made to notice changed files. */
  async sessionWithPacks(packs: PackListener[], refresh: boolean): Promise<PiSession> {
    const need = refresh ? (this.host.list?.refresh ?? "none") : "none";
    if (need !== "none")
      this.notes.add(
        `${this.host.name} notices changed roles only after a ${need.replace("-", " ")}, so each listing had one.`,
      );
    if (need === "restart") await this.stop();
    this.running?.takeNotices();
    const session = await this.session();
    await session.probe("setPacks", { packs });
    if (need === "reload") await session.probe("reload", {}, "reloading its packages");
    if (need === "new-session" || (refresh && session.chainedCalls >= callsPerSession))
      await session.newSession();
    return session;
  }

  private packages(): string[] {
    return [
      ...this.installed["before-host"],
      this.hostPackage.source,
      ...this.companions,
      ...this.installed["after-host"],
    ];
  }

  private writeSettings(): void {
    this.setup.setPackages(this.packages());
    this.loadedPackages = JSON.stringify(this.packages());
  }

  private async startPi(): Promise<PiSession> {
    if (this.loadFailure) throw this.loadFailure;
    this.writeSettings();
    try {
      this.running = await startWithHost(this.setup, this.hostPackage, this.host.launch);
    } catch (error) {
      if (!this.hasLoaded && error instanceof TargetFailure) this.failToLoad(error);
      throw error;
    }
    this.hasLoaded = true;
    return this.running;
  }
}

/** Starts Pi on the settings as they are, and makes sure that the host really loaded. */
export async function startWithHost(
  setup: PiSetup,
  hostPackage: PiPackage,
  launch?: LaunchRecipe,
): Promise<PiSession> {
  const env = launch?.standIn ? herdrStandIn(setup.scratch) : {};
  const session = await setup.start({ env, inTmux: launch?.multiplexer === "tmux" && hasTmux() });
  const { tools } = namesOwnedBy(hostPackage, await session.probe("names", {}));
  if (tools.length > 0) return session;

  const { extensions } = await session.probe("resolve", { source: hostPackage.source });
  const said = session.takeNotices().join("\n");
  await session.process.stop();
  const cause =
    extensions.length === 0
      ? skippedInSilence(hostPackage)
      : `${hostPackage.name} loaded but registered no tool, so it is not a host.`;
  throw new TargetFailure("not-loaded", said ? `${cause} Pi said: ${said}` : cause);
}

export function skippedInSilence({ name, folder }: PiPackage): string {
  return `Pi skipped ${name} in silence: it found no extension in ${folder}. Check "pi.extensions" in package.json, and that the package is built.`;
}
