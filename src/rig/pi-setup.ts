import { join } from "node:path";
import { CannotRunError } from "../base/errors.ts";
import type { JsonObject } from "../base/json.ts";
import { packagePath } from "../package-root.ts";
import type { Pi } from "./find-pi.ts";
import { PiSession, type PiSessionOptions } from "./pi-session.ts";
import { Proof } from "./proof.ts";
import { Scratch } from "./scratch.ts";
import { type ModelChoices, ScriptedModel, scriptedModelIds, scriptedProvider } from "./scripted-model.ts";
import type { TargetOptions } from "./target.ts";

const probePath = packagePath("dist/in-pi/probe");

export interface LiveOptions extends TargetOptions {
  pi: Pi;
  /** The agent folder is not at `~/.pi/agent`. */
  movesAgentFolder?: boolean;
}

type StartOptions = Pick<PiSessionOptions, "args" | "env" | "inTmux" | "inHerdr" | "notesReads">;

const ownFiles = ["settings.json", "models.json", "auth.json", "sessions"];

/** A scratch home with a scripted model, in which Pi can be started with any packages. */
export class PiSetup {
  readonly scratch: Scratch;
  readonly model: ScriptedModel;
  readonly options: LiveOptions;
  /** A user's own settings. Their packages and default model then hold in place of any others. */
  usersSettings?: JsonObject;
  /** Whether Pi retries and compacts. Most cases need an error to stand. */
  recovers = false;
  /** Whether every Pi notes the paths that its packages look for. */
  notesReads = false;
  private readonly sessions = new Set<PiSession>();
  /** Absent in the plain set-up on which it is made. */
  private readonly proof?: Proof;
  private isStopped = false;

  private constructor(options: LiveOptions, model: ScriptedModel, proof?: Proof) {
    this.options = options;
    this.model = model;
    this.proof = proof;
    this.scratch = new Scratch(options.keepScratch, options.movesAgentFolder);
    this.scratch.recorder.onTrace = options.onTrace;
    this.scratch.names.push(["{pi}", options.pi.folder], ["{node}", options.pi.node.path]);
    this.setModels();
  }

  static async create(options: LiveOptions): Promise<PiSetup> {
    const { pi, timeoutMs } = options;
    const openPlain = async (): Promise<PiSetup> =>
      new PiSetup({ pi, timeoutMs, keepScratch: false }, await ScriptedModel.start());
    return new PiSetup(options, await ScriptedModel.start(), Proof.of(pi, openPlain));
  }

  setModels(choices?: ModelChoices): void {
    this.writeJson("models.json", this.model.configuration(choices));
  }

  /** Writes the user settings that Pi and its children will read. A test's `own` hold over all the others. */
  setPackages(
    packages: unknown[],
    otherSettings: JsonObject = {},
    model: string = scriptedModelIds[0],
    own: JsonObject = {},
  ): void {
    const users = this.usersSettings;
    this.writeJson("settings.json", {
      ...otherSettings,
      defaultProvider: scriptedProvider,
      defaultModel: model,
      ...users,
      // A host that ends its child at the first error must have the time to do so.
      retry: { enabled: this.recovers, baseDelayMs: 1000 },
      compaction: { enabled: this.recovers },
      cacheWarming: "off",
      ...own,
      extensions: [packagePath("dist/in-pi/early-dialogs.js"), (users ?? own).extensions ?? []].flat(),
      packages: [users ? (users.packages ?? []) : packages, own.packages ?? [], probePath].flat(),
    });
  }

  /** Spawns Pi without waiting for it, for a caller that wants its notices even if it fails to start. */
  spawn(extra: StartOptions = {}): PiSession {
    if (this.isStopped) throw new CannotRunError("The run was ended, so Pi cannot start again.");
    const { scratch, model, proof } = this;
    const notesReads = this.notesReads || extra.notesReads;
    const session = new PiSession({
      ...this.options,
      scratch,
      model,
      proof,
      args: ["--approve"],
      ...extra,
      notesReads,
    });
    this.sessions.add(session);
    return session;
  }

  start(extra: StartOptions = {}): Promise<PiSession> {
    return this.spawn(extra).ready();
  }

  /** Those paths, in every Pi so far. */
  get reads(): PiSession["ledgers"]["reads"] {
    return [...this.sessions].flatMap(({ ledgers }) => ledgers.reads);
  }

  /** Removes a case's files, and leaves Pi's own. */
  reset(): void {
    this.scratch.reset(ownFiles);
  }

  /** Ends every Pi and refuses to start another, so that whoever is using this set-up gives up. */
  async stop(): Promise<void> {
    this.isStopped = true;
    await Promise.all([...this.sessions].map((session) => session.process.stop()));
  }

  /** Throws if the rig has failed on a plain Pi, whatever was made of that meanwhile. */
  async close(): Promise<void> {
    await this.stop();
    this.model.close();
    try {
      this.scratch.recorder.next("closed");
    } finally {
      this.scratch.remove();
    }
    await this.proof?.trial;
  }

  private writeJson(name: string, value: object): void {
    this.scratch.write(join(this.scratch.agentDir, name), `${JSON.stringify(value, null, 2)}\n`, "kept");
  }
}
