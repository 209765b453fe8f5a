import { existsSync, readFileSync, statSync } from "node:fs";
import { basename, isAbsolute, resolve, sep } from "node:path";
import { isDeepStrictEqual } from "node:util";
import { globSync } from "tinyglobby";
import type { Feature, GivenParent } from "../../../spec/generated/case-file.ts";
import type { DialogAnswer, Refresh } from "../../../spec/generated/host-description.ts";
import type { PackListener } from "../../../spec/generated/operations.ts";
import type { Host } from "../../base/descriptions/resolve-host.ts";
import { CannotRunError } from "../../base/errors.ts";
import type { PiPackage } from "../../base/installed/pi-package.ts";
import type { JsonObject } from "../../base/json.ts";
import { type Child, Children } from "../../rig/children.ts";
import { answerDialog, type Dialog, dialogsVariable } from "../../rig/dialogs.ts";
import type { Ledgers } from "../../rig/ledgers.ts";
import { namesOwnedBy } from "../../rig/owned-names.ts";
import { type PaneKind, paneOf, paneProblem } from "../../rig/panes.ts";
import type { PiSession } from "../../rig/pi-session.ts";
import type { PiSetup } from "../../rig/pi-setup.ts";
import { isAlive } from "../../rig/process-tree.ts";
import { defaultModel, type ModelChoices, scriptedProvider } from "../../rig/scripted-model.ts";
import { NotObservable, TargetFailure } from "../../rig/target.ts";
import { arrangeUsersSetUp, withUsualNames } from "./users-set-up.ts";

/** Where a launch in the mode `elsewhere` is to work. */
export const otherFolder = "{cwd}/harbour";

// Each call costs Pi more as its conversation grows.
const messagesPerSession = 20;

const keyVariable = "SCRIPTED_API_KEY";

// A host that asks before it runs a project's role does the safer thing, and rolecall planted that role.
const projectRoles: DialogAnswer = { matches: "^(?=[^]*project)(?=[^]*(agent|role))", answer: true };
export const anyDialog: DialogAnswer = { matches: "", answer: true };

/** What a test of one's own lays over the description. */
export interface OwnStart {
  /** In place of the host and its companions. Whoever names them checks that they load. */
  packages?: string[];
  settings?: JsonObject;
  env: NodeJS.ProcessEnv;
  args: string[];
  pane?: PaneKind;
  dialogs: DialogAnswer[];
  /** Gets each Pi before it has said anything. */
  onSession(session: PiSession): void;
}

/** A host in a real Pi. One process serves case after case, and is replaced only when it must be. */
export class Driver {
  readonly setup: PiSetup;
  readonly hostPackage: PiPackage;
  notes = new Set<string>();
  /** Only discovery changes it. */
  host: Host;
  children: Children;
  /** What the host and Pi have shown the user in this case. */
  notices: string[] = [];
  /** Answers a menu in place of the description. */
  choose?: (options: string[]) => string | undefined;
  /** The choices that the user has made in this case. */
  user: GivenParent = {};
  own?: OwnStart;
  isLaunching = false;
  isDiscovering = false;
  /** Whether this case runs in a Pi that has served another. */
  isReused = false;
  /** Cases share a session, and not only a Pi. It spares a host that a new session breaks. */
  keepsSession = false;
  /** Each mode and key that was looked for, with why it was not found. */
  features = new Map<Feature, Error | undefined>();
  /** Those of them, in this run or a remembered one, that were found or shown to be absent. */
  settled = new Map<Feature, Error | undefined>();
  /** A trial broke down or ran out of time, so discovery may have missed something. */
  isInDoubt = false;
  hasLoaded = false;
  /** Why no launch can be made, where discovery found none that works. */
  launchProblem?: string;
  /** What this machine lacked for the latest launch that it spoilt. */
  lack?: string;
  private readonly companions: string[];
  private installed = { "before-host": [] as string[], "after-host": [] as string[] };
  private running?: PiSession;
  private loadedPackages = "";
  private leftovers?: "session" | "process";
  private toldAtSessionStart = 0;
  private readonly ledgers: Ledgers[] = [];
  private unsimulatedBefore = 0;
  private loadFailure?: TargetFailure;

  /** `companions` are packages that stay installed beside the host. */
  constructor(setup: PiSetup, host: Host, hostPackage: PiPackage, companions: string[] = []) {
    this.setup = setup;
    this.host = host;
    this.hostPackage = hostPackage;
    this.companions = companions;
    this.children = this.newChildren();
    if (isAbsolute(hostPackage.folder)) setup.scratch.names.push(["{host}", hostPackage.folder]);
  }

  get isRunning(): boolean {
    return this.running?.process.isRunning === true;
  }

  get refresh(): Refresh {
    return this.host.refresh ?? this.host.list?.refresh ?? "none";
  }

  /** Each command that the stand-in could not serve, in every Pi so far. */
  get everUnsimulated(): string[] {
    return this.ledgers.flatMap(({ unsimulated }) => unsimulated);
  }

  /** Those of this case. */
  get unsimulated(): string[] {
    return [...new Set(this.everUnsimulated.slice(this.unsimulatedBefore))];
  }

  get mayLoad(): boolean {
    return this.loadFailure === undefined;
  }

  /** A second driver of the same host, in a scratch set-up of its own. */
  copyIn(setup: PiSetup): Driver {
    const copy = new Driver(setup, { ...this.host }, this.hostPackage, this.companions);
    return Object.assign(copy, {
      notes: this.notes,
      launchProblem: this.launchProblem,
      hasLoaded: this.hasLoaded,
      keepsSession: this.keepsSession,
    });
  }

  /** Makes every start report this, so that a host which hangs at load costs one deadline. */
  failToLoad(failure: TargetFailure): void {
    this.loadFailure = failure;
  }

  async beginCase(): Promise<void> {
    const { setup, host } = this;
    // A child may stay in its pane for good, and its host would go on polling it through every later case.
    const staysInPane = ({ pid }: Child): boolean => Boolean(host.launch?.standIn && pid && isAlive(pid));
    if (this.leftovers === "process" || this.children.all.some((child) => child.held || staysInPane(child)))
      await this.stop();
    if (this.own) {
      await this.stop();
      this.own = undefined;
      setup.setModels();
    }
    this.isReused = this.isRunning;
    // The cases of these profiles also write into the host's own state.
    if (!this.isRunning || host.tasks || host.artifacts) setup.reset();
    else setup.scratch.clear([...this.roleFolders(), setup.scratch.expand("{home}/dotfiles")]);
    this.installed = { "before-host": [], "after-host": [] };
    this.children = this.newChildren();
    this.notices = [];
    this.setUser({});
    this.unsimulatedBefore = this.everUnsimulated.length;
    this.plant(() => true);
  }

  install(folder: string, position: "before-host" | "after-host"): void {
    this.installed[position].push(folder);
  }

  /** Gives the case a Pi of its own, in which the user has made these choices. */
  async actAs(user: GivenParent): Promise<void> {
    if (user.isEmbedded && this.setup.options.pi.command.length === 1)
      throw new NotObservable(
        "No program can embed Pi's standalone binary. Use a Pi from npm for this case.",
      );
    await this.stop();
    this.setUser(user);
  }

  /** For a case that may leave children or messages behind. */
  restartAfterCase(): void {
    this.leftovers = "process";
  }

  /** For a case whose children have all ended. */
  newSessionAfterCase(): void {
    this.leftovers ??= "session";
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
      await this.running.reload();
    }
    return this.running;
  }

  /** The same, with these packs answering the discovery event and, if asked, the host made to notice changed files. */
  async sessionWithPacks(packs: PackListener[], refresh: boolean): Promise<PiSession> {
    const need = refresh ? this.refresh : "none";
    if (refresh) this.plant((content) => content.includes("{roles}"));
    const isLong = (this.running?.parent.told.length ?? 0) - this.toldAtSessionStart >= messagesPerSession;
    const isSpent = this.keepsSession && refresh && isLong && this.children.all.length === 0;
    if (need === "restart" || isSpent) await this.stop();
    const wasRunning = this.isRunning;
    this.running?.takeNotices();
    const session = await this.session();
    await session.probe("setPacks", { packs });
    if (!refresh || (!wasRunning && packs.length === 0)) return session;

    const isStale = this.leftovers === "session" && this.children.all.length === 0;
    if (need === "reload") await session.reload();
    if (need === "new-session" || ((isStale || (isLong && wasRunning)) && !this.keepsSession)) {
      if (isStale) this.leftovers = undefined;
      this.toldAtSessionStart = session.parent.told.length;
      await session.newSession();
    }
    return session;
  }

  /** A Pi in a new session. A host may refuse to leave the last one, as while it holds a writer, and Pi then restarts. */
  async newSession(): Promise<PiSession> {
    if (!(await (await this.session()).newSession())) await this.stop();
    return this.session();
  }

  noteProgress(): void {
    this.running?.process.noteProgress();
  }

  /** Puts the real paths in place of `{home}` and its like. */
  expand(text: string): string {
    const { scratch } = this.setup;
    return text
      .replaceAll("{piCommand}", () => scratch.expand(`{scratch}/bin/${sep === "/" ? "pi" : "pi.cmd"}`))
      .replace(/\{(agentDir|home|cwd)\}/g, (place) => scratch.expand(place));
  }

  /** What is in the scratch files that a text names. A child's whole transcript is not among them. */
  filesNamedIn(text: string): string {
    const { scratch } = this.setup;
    const { cwd, root } = scratch;
    // The scratch folder's own path may hold a drive, a space or any letter.
    const named = /(\{(agentDir|home|cwd|packs|scratch)\}|(?<![\w./-]))[\w./-]{1,400}\.(md|txt|log|json)\b/g;
    const paths = (withUsualNames(scratch.abbreviate(text)).replaceAll(sep, "/").match(named) ?? []).map(
      (path) => path.replace(/^\{\w+\}/, (place) => scratch.expand(place)),
    );
    // A path may start from the folder that the call has named.
    const folders = [cwd, this.expand(otherFolder)];
    return [...new Set(paths.flatMap((path) => folders.map((folder) => resolve(folder, path))))]
      .filter((path) => path.startsWith(root) && existsSync(path) && statSync(path).isFile())
      .map((path) => readFileSync(path, "utf8"))
      .join("\n");
  }

  private setUser(user: GivenParent): void {
    const choicesOf = ({ keyInEnvironment, hasLockedProvider, moreModels }: GivenParent): ModelChoices => ({
      apiKey: keyInEnvironment && `$${keyVariable}`,
      hasLockedProvider,
      moreModels,
    });
    if (!isDeepStrictEqual(choicesOf(user), choicesOf(this.user))) this.setup.setModels(choicesOf(user));
    this.setup.recovers = user.recovers ?? false;
    this.user = user;
  }

  private newChildren(): Children {
    return new Children(
      this.setup.model,
      this.setup.scratch.recorder,
      () => this.running?.parent.lastRequest?.pid ?? this.running?.process.pid,
    );
  }

  private roleFolders(): string[] {
    return this.host.locations.map(({ path }) => this.setup.scratch.expand(path));
  }

  plant(isDue: (content: string) => boolean): void {
    for (const [path, value] of Object.entries(this.host.plant ?? {})) {
      const content = typeof value === "string" ? value : JSON.stringify(value, null, 2);
      if (!isDue(content)) continue;
      const files = this.roleFolders().flatMap((cwd) => globSync("*.md", { cwd }));
      const roles = JSON.stringify(files.map((file) => basename(file, ".md")));
      const text = content.replace(/"?\{roles\}"?/g, () => roles).replaceAll("{model}", defaultModel);
      this.setup.scratch.write(this.setup.scratch.expand(path), text);
    }
  }

  private packages(): string[] {
    return [
      ...this.installed["before-host"],
      ...(this.own?.packages ?? [this.hostPackage.source, ...this.companions]),
      ...this.installed["after-host"],
      ...(this.user.packages ?? []),
    ];
  }

  private writeSettings(): void {
    // A child Pi gets no flag of ours, and would ask about the project or pass it over.
    const defaultProjectTrust = this.user.distrustsProject ? "never" : "always";
    const settings = {
      ...this.host.settings,
      defaultProjectTrust,
      ...(this.user.hasUsualTools && { defaultTools: undefined }),
    };
    this.setup.setPackages(this.packages(), settings, this.user.defaultModel, this.own?.settings);
    this.loadedPackages = JSON.stringify(this.packages());
  }

  private answers(...usual: DialogAnswer[]): DialogAnswer[] {
    const described = this.user.distrustsProject ? [] : [...(this.host.dialogs ?? []), ...usual];
    return [...(this.own?.dialogs ?? []), ...described];
  }

  private answer(dialog: Dialog): string | boolean | undefined {
    if (this.choose) return this.choose(dialog.options ?? []);
    const answer = answerDialog(this.answers(this.isLaunching ? anyDialog : projectRoles), dialog);
    const text = `Asked ${JSON.stringify(dialog.text)}, and ${answer ? "agreed" : "cancelled"}.`;
    this.notices.push(text);
    this.setup.scratch.recorder.add({ kind: "notice", text });
    return answer;
  }

  private async startPi(): Promise<PiSession> {
    if (this.loadFailure) throw this.loadFailure;
    const { setup, host, user, own } = this;
    this.isReused = false;
    this.writeSettings();
    const session = setup.spawn({
      args: [user.distrustsProject ? "--no-approve" : "--approve", ...(own?.args ?? [])],
      env: {
        ...Object.fromEntries(
          Object.entries({ ...host.env, ...(!user.distrustsProject && host.projectEnv) }).map(
            ([name, value]) => [name, this.expand(value)],
          ),
        ),
        ...(user.keyInEnvironment && { [keyVariable]: "none" }),
        ...own?.env,
        ...arrangeUsersSetUp(setup.scratch, user),
        [dialogsVariable]: JSON.stringify(this.answers(projectRoles)),
      },
      inTmux: (own?.pane ?? host.launch?.multiplexer) === "tmux",
      inHerdr: host.launch?.standIn !== undefined || own?.pane === "herdr",
      notesReads: this.isDiscovering,
    });
    session.answer = (dialog) => this.answer(dialog);
    session.on("notice", (notice) => this.notices.push(notice));
    own?.onSession(session);
    Object.assign(this, { running: session, leftovers: undefined, toldAtSessionStart: 0 });
    if (host.launch?.standIn) this.ledgers.push(session.ledgers);
    try {
      await session.ready();
      if (!this.hasLoaded && !this.isDiscovering && !own?.packages)
        await assertLoaded(session, this.hostPackage);
    } catch (error) {
      const isFirst = !this.hasLoaded && !this.isDiscovering;
      // Outside its multiplexer, a host may register nothing, or stop Pi.
      const noPane = isFirst && paneProblem(paneOf(host.launch));
      const lack = session.ledgers.lack ?? (noPane && `It asks for ${noPane}`);
      if (lack) throw new CannotRunError(`${this.hostPackage.name} did not load. ${lack}`);
      if (isFirst && error instanceof TargetFailure) this.failToLoad(error);
      throw error;
    }
    this.hasLoaded = true;
    if (Object.keys(user).length > 0) await this.makeChoices(session);
    return session;
  }

  private async makeChoices(session: PiSession): Promise<void> {
    const { provider = scriptedProvider, model, thinking } = this.user;
    this.restartAfterCase();
    if (model) await session.request({ type: "set_model", provider, modelId: model }, "switching models");
    if (thinking) await session.request({ type: "set_thinking_level", level: thinking }, "switching levels");
    // Pi may have saved these as the defaults, which would hide whose a child gets.
    this.writeSettings();
  }
}

/** An exit code of 0 would prove nothing: Pi skips in silence a package in which it finds no extension. */
async function assertLoaded(session: PiSession, hostPackage: PiPackage): Promise<void> {
  const { tools } = namesOwnedBy(hostPackage, await session.probe("names", {}));
  if (tools.length > 0) return;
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
