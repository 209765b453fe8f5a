import { renameSync } from "node:fs";
import { basename, join } from "node:path";
import type { Answers, Problems, Resources } from "../../../spec/generated/operations.ts";
import { discoveryApiVersion, discoveryChannel } from "../../../spec/profiles/role-packs/protocol.ts";
import { allHosts } from "../../base/descriptions/named-host.ts";
import { type Host, packageNameOf } from "../../base/descriptions/resolve-host.ts";
import { peekJson, selfAndAncestors } from "../../base/files/paths.ts";
import { isInside, owns, type PiPackage } from "../../base/installed/pi-package.ts";
import type { ModelInPi, ResolvedInPi } from "../../rig/inside/probe-protocol.ts";
import type { PiSession } from "../../rig/pi-session.ts";
import { PiSetup } from "../../rig/pi-setup.ts";
import { type Input, NotObservable, TargetFailure } from "../../rig/target.ts";
import { installedFor, neededPackages } from "../../static/packs/dependencies.ts";
import { manifestPathProblems } from "../../static/packs/manifest-paths.ts";
import { wayOf } from "../../static/packs/pack-hosts.ts";
import { stringsAt } from "../../static/packs/read-manifest.ts";
import { registeredRoleFiles, writtenRoles } from "../../static/packs/role-files.ts";
import { skippedInSilence } from "../host/driver.ts";
import { missingInChild, packViewOf } from "./pack-view.ts";

const earlierRequests = 5;
const missingModule =
  /Cannot find (?:module|package) '((?:@[^/']+\/)?[^/']+)[^']*'(?:\s+Require stack:\s+- (.+))?/;

/** A pack in a Pi with no host, where rolecall asks the questions itself. */
export class LonePack {
  readonly setup: PiSetup;
  readonly pack: PiPackage;
  private readonly source: string;
  private running?: PiSession;
  private loadFailure?: unknown;
  private hasReloaded = false;
  private firstAnswers?: Answers;
  private found?: ResolvedInPi;

  /** `loaded` is what Pi is given in its place. */
  constructor(setup: PiSetup, pack: PiPackage, loaded: PiPackage = pack) {
    this.source = loaded.source;
    this.setup = setup;
    this.pack = pack;
  }

  async session(): Promise<PiSession> {
    if (this.running?.process.isRunning) return this.running;
    if (this.loadFailure) throw this.loadFailure;
    const session = await this.start().catch((error) => {
      this.loadFailure = error;
      throw error;
    });
    this.running = session;
    this.hasReloaded = false;
    return session;
  }

  async stop(): Promise<void> {
    await this.running?.process.stop();
  }

  async models(): Promise<ModelInPi[]> {
    return (await this.session()).probe("models", {});
  }

  async discover({ apiVersion, during, after }: Input<"discover">): Promise<Answers> {
    const isOrdinary = apiVersion === discoveryApiVersion && !during && !after;
    if (isOrdinary && this.firstAnswers) return this.firstAnswers;
    if (this.hasReloaded && !during && !after) await this.stop();
    const session = await this.session();
    if (after === "reload") await session.reload();
    if (after === "new-session") await session.newSession();
    this.hasReloaded ||= Boolean(during ?? after) && after !== "requests";
    for (let count = 0; after === "requests" && count < earlierRequests; count++)
      await session.probe("discover", { apiVersion });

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
  async childScope({ host, hostPackage }: { host: Host; hostPackage: PiPackage }): Promise<Problems> {
    const roleFiles = registeredRoleFiles(await this.discover({ apiVersion: discoveryApiVersion }));
    const { skills } = await this.resolved();
    this.setup.setPackages([hostPackage.source, this.source]);
    const child = await this.setup
      .start({ env: host.launch?.childEnv })
      .finally(() => this.setup.setPackages([this.source]));
    const missing = missingInChild({ roleFiles, skills }, await packViewOf(child));
    await child.process.stop();
    return {
      problems: missing.length > 0 ? [`A child of ${host.name} cannot resolve ${missing.join(", ")}.`] : [],
    };
  }

  /** The names of the roles that it writes to `~/.pi/agent` for a user whose agent folder is another. */
  async copiesToUsualFolder(): Promise<string[]> {
    const setup = await PiSetup.create({ ...this.setup.options, keepScratch: false });
    try {
      const { agentDir, home } = setup.scratch;
      const moved = join(home, "pi-files");
      setup.setPackages([this.source]);
      renameSync(agentDir, moved);
      await (await setup.start({ env: { PI_CODING_AGENT_DIR: moved } })).parent.listenOnce();
      const written = writtenRoles(setup.scratch);
      const namesIn = (folder: string): string[] =>
        written.filter((file) => isInside(folder, file)).map((file) => basename(file));
      return namesIn(agentDir).filter((name) => !namesIn(moved).includes(name));
    } finally {
      await setup.close();
    }
  }

  private async start(): Promise<PiSession> {
    const { setup, pack, source } = this;
    setup.setPackages([source]);
    const session = await setup.start().catch((error) => {
      throw error instanceof TargetFailure ? (this.uninstalledNeed(error) ?? error) : error;
    });
    this.found = await session.probe("resolve", { source });
    // A pack of roles or skills alone needs no extension.
    if (this.found.extensions.length > 0 || stringsAt(pack.manifest, "pi.extensions").length === 0)
      return session;
    await session.process.stop();
    const [problem] = manifestPathProblems(pack);
    const said = problem
      ? `Pi finds no extension in ${pack.name}: ${problem.cause} ${problem.hint}`
      : skippedInSilence(pack);
    throw problem?.severity ? new NotObservable(said) : new TargetFailure("not-loaded", said);
  }

  /** Pi installs a pack's dependencies, so it is no fault that this checkout lacks one. */
  private uninstalledNeed({ message }: TargetFailure): NotObservable | undefined {
    const { pack } = this;
    const [, wanted, importer = ""] = missingModule.exec(message) ?? [];
    if (!wanted || installedFor(pack, wanted)) return undefined;
    // In a workspace, the manifest that declares it is the importer's own.
    const isDeclared = [
      pack.folder,
      ...selfAndAncestors(importer).filter((folder) => owns(pack, folder)),
    ].some((folder) =>
      neededPackages({ ...pack, manifest: peekJson(join(folder, "package.json")) ?? {} }).includes(wanted),
    );
    const isForbidden = allHosts().some((host) => packageNameOf(host) === wanted && wayOf(host) === "event");
    if (!isDeclared || isForbidden) return undefined;
    return new NotObservable(
      `The pack needs ${wanted}, which is not installed. Run "npm install" in its folder.`,
    );
  }

  /** Works for a pack that cannot load, too: a Pi without it is asked. */
  private async resolved(): Promise<ResolvedInPi> {
    if (this.found) return this.found;
    this.setup.setPackages([]);
    const bare = await this.setup.start();
    this.found = await bare.probe("resolve", { source: this.source });
    await bare.process.stop();
    return this.found;
  }
}
