import { join } from "node:path";
import type { GivenRole } from "../../../spec/generated/case-file.ts";
import type { LaunchRecipe } from "../../../spec/generated/host-description.ts";
import type {
  Asked,
  ChildAct,
  Delegation,
  Mode,
  Move,
  ParentEvent,
} from "../../../spec/generated/operations.ts";
import { hasSettled } from "../../base/has-settled.ts";
import type { ToolInPi } from "../../rig/inside/probe-protocol.ts";
import type { ToolResult } from "../../rig/parent.ts";
import type { ModelRequest } from "../../rig/scripted-model.ts";
import { NotObservable, TargetFailure } from "../../rig/target.ts";
import { toolsOf } from "../host/calls-by-id.ts";
import { DelegationRun } from "../host/delegate.ts";
import type { Driver } from "../host/driver.ts";
import { roleFileContent, usualPrompt } from "../host/role-text.ts";
import { Shipped } from "./shipped.ts";

/** Unlike any host's default set. */
export const trialLimit = ["grep", "ls"];

let posts = 0;

export const trialRole = { name: "lookout" };

/** A role that discovery wrote. Only its child's prompt holds `mark`. */
export interface Planted {
  name: string;
  folder: string;
  mark: string;
}

export interface Trial extends Delegation {
  /** The planted role that each task's child ran as. */
  ranAs: (Planted | undefined)[];
  /** The result of the call that launches. */
  result?: ToolResult;
  hasAnswer: boolean;
  hasAnswerInFile: boolean;
  hasWaited: boolean;
  ms: number;
  /** The tools that the child was offered. */
  offered: ModelRequest["definitions"];
  /** Everything that the host and Pi said. */
  said: string;
  /** Each child came from a role that was planted last under its name. */
  works: boolean;
  /** There was a child for each task. Whether each got its own is for the cases to judge. */
  haveAllCome: boolean;
  /** Pi became quiet in the middle of it. */
  isBlocked: boolean;
  failure?: TargetFailure;
}

interface TrialOptions {
  mode?: Mode;
  project?: boolean;
  refresh?: boolean;
  /** What each child does. */
  child?: ChildAct[];
  asks?: Asked;
  schedule?: Move[];
  afterwards?: ParentEvent;
  lingers?: boolean;
  /** The child may come to wait for something that nobody will give it. */
  mayBlock?: boolean;
  /** Waits for the answer as long as a case would. */
  expectsAnswer?: boolean;
  onStart?: (request: ModelRequest) => void;
}

/** Plants roles and launches them, so that nothing counts as a fact until a child has shown it. */
export class TrialLaunches {
  readonly driver: Driver;
  private read?: Shipped;
  private offered?: Promise<ToolInPi[]>;
  private background?: Promise<Trial>;
  private readonly planted: Planted[] = [];

  constructor(driver: Driver) {
    this.driver = driver;
  }

  get shipped(): Shipped {
    this.read ??= new Shipped(this.driver.hostPackage.folder);
    return this.read;
  }

  get launch(): LaunchRecipe {
    return this.driver.host.launch as LaunchRecipe;
  }

  /** Where cases put a role that has no other place. */
  get folder(): string {
    const { locations } = this.driver.host;
    return (locations.findLast(({ layer }) => layer === "user") ?? locations.at(-1))?.path ?? "";
  }

  /** Lays this over the launch recipe. */
  setLaunch(facts: Partial<LaunchRecipe>): void {
    this.driver.host.launch = { ...this.launch, ...facts };
  }

  async tools(): Promise<ToolInPi[]> {
    const { driver } = this;
    const wasRunning = driver.isRunning;
    try {
      return await toolsOf(driver, await driver.session());
    } catch (error) {
      // Pi may have died of what an earlier launch left behind.
      if (!(error instanceof TargetFailure && error.failure === "exited" && wasRunning)) throw error;
      await driver.stop();
      return toolsOf(driver, await driver.session());
    }
  }

  /** A tool that the model is not offered is no way to do anything. Ask only once the launch is known. */
  offeredTools(): Promise<ToolInPi[]> {
    const look = async (): Promise<ToolInPi[]> => {
      const { driver, launch } = this;
      await driver.beginCase();
      const { parent } = await driver.sessionWithPacks([], true);
      for (const { tool, arguments: args } of launch.before ?? []) await parent.call(tool, args);
      const { tools: offered } = await parent.listenOnce();
      return (await this.tools()).filter(({ name }) => name === launch.tool || offered.includes(name));
    };
    this.offered ??= look();
    return this.offered;
  }

  /** One launch in the background shows, for every control, where a child's id stands. */
  inBackground(): Promise<Trial> {
    this.background ??= this.launchNew(this.folder, trialRole, { mode: "background" });
    return this.background;
  }

  plant(folder: string, role: GivenRole): Planted {
    const { scratch } = this.driver.setup;
    const planted = { name: role.name, folder, mark: `Your post is number ${++posts} here.` };
    this.planted.push(planted);
    const whole = { tools: trialLimit, ...role, prompt: `${usualPrompt} ${planted.mark}` };
    scratch.write(
      join(scratch.expand(folder), `${role.name}.md`),
      roleFileContent(whole, this.driver.host.write ?? {}),
    );
    return planted;
  }

  /** Launches one role, written afresh in this folder alone. */
  async launchNew(
    folder: string,
    role: GivenRole,
    { prepare, ...options }: TrialOptions & { prepare?: () => unknown } = {},
  ): Promise<Trial> {
    this.driver.setup.scratch.recorder.next("discovery");
    await this.driver.beginCase();
    this.plant(folder, role);
    await prepare?.();
    const isList = /concurrent|parallel|chain|resumed/.test(options.mode ?? "");
    const project = folder.startsWith("{cwd}");
    const wasReused = this.driver.isReused;
    const trial = await this.run(isList ? [role.name, role.name] : [role.name], { project, ...options });
    // Pi may have died of what an earlier launch left behind.
    if (trial.failure?.failure === "exited" && wasReused)
      return this.launchNew(folder, role, { prepare, ...options });
    return trial;
  }

  async run(
    roles: string[],
    { onStart, child, mayBlock, expectsAnswer = false, lingers, ...options }: TrialOptions,
  ): Promise<Trial> {
    const { driver } = this;
    const before = driver.notices.length;
    const begun = Date.now();
    let run: DelegationRun | undefined;
    let failure: TargetFailure | undefined;
    let isBlocked = false;
    try {
      run = await DelegationRun.open(driver, {
        jobs: roles.map((role) => ({ role, child })),
        packs: [],
        prompts: [usualPrompt],
        ...(lingers && { lingers }),
        ...options,
      });
      run.expectsAnswer = expectsAnswer;
      run.children.onStart = onStart;
      const running = run.run();
      const waiting = { for: "the child", wait: "possible", since: begun } as const;
      const hasAsked = (): boolean => run?.children.tasks.some(({ startedAt }) => startedAt) === true;
      const hasEnded = hasSettled(running);
      const isHeld = (): boolean => !hasAsked() || run?.children.isBusy === true;
      isBlocked =
        mayBlock === true && !(await (await driver.session()).untilOrQuiet(hasEnded, { ...waiting, isHeld }));
      if (isBlocked) await driver.stop();
      await running;
    } catch (error) {
      if (error instanceof NotObservable && run) await driver.stop();
      else if (!(error instanceof TargetFailure)) throw error;
      if (!isBlocked)
        failure = error instanceof TargetFailure ? error : new TargetFailure("timeout", error.message);
    }
    if (failure) driver.isInDoubt = true;
    const outcome = run?.outcome() ?? { calls: [], jobs: [], told: [], notices: [], refused: true };
    const told = outcome.told.map(({ text }) => text);
    const answer = outcome.jobs.at(-1)?.answer ?? "";
    const hasAnswer = told.some((text) => text.includes(answer));
    const ranAs = outcome.jobs.map(({ child: seen }) =>
      this.planted.find(({ mark }) => seen && [seen.prompt, ...seen.messages].join().includes(mark)),
    );
    const latest = (index: number): Planted | undefined =>
      this.planted.findLast(({ name }) => name === roles[index]);
    return {
      ...outcome,
      ranAs,
      works: ranAs.length > 0 && ranAs.every((each, index) => each !== undefined && each === latest(index)),
      isBlocked,
      haveAllCome: outcome.jobs.reduce((sum, { starts }) => sum + starts, 0) >= roles.length,
      result: run?.results[0],
      hasAnswer,
      ms: Date.now() - begun,
      hasWaited: run?.hasWaited === true,
      offered: run?.children.tasks[0]?.requests[0]?.definitions ?? [],
      hasAnswerInFile: !hasAnswer && run?.inFiles().includes(answer) === true,
      said: [...told, ...driver.notices.slice(before), failure?.message ?? ""].filter(Boolean).join("\n"),
      failure,
    };
  }
}
