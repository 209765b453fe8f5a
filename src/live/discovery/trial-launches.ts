import { join } from "node:path";
import type { GivenRole } from "../../../spec/generated/case-file.ts";
import type { LaunchRecipe } from "../../../spec/generated/host-description.ts";
import type { Delegation, Mode } from "../../../spec/generated/operations.ts";
import type { ToolInPi } from "../../rig/inside/probe-protocol.ts";
import { namesOwnedBy } from "../../rig/owned-names.ts";
import type { ToolResult } from "../../rig/parent.ts";
import type { ModelRequest } from "../../rig/scripted-model.ts";
import { TargetFailure } from "../../rig/target.ts";
import { DelegationRun } from "../host/delegate.ts";
import type { Driver } from "../host/driver.ts";
import { roleFileContent, usualPrompt } from "../host/role-text.ts";
import { Shipped } from "./shipped.ts";

/** Unlike any host's default set. */
export const trialLimit = ["grep", "ls"];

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
  failure?: TargetFailure;
}

interface TrialOptions {
  mode?: Mode;
  project?: boolean;
  refresh?: boolean;
  onStart?: (request: ModelRequest) => void;
}

/** Plants roles and launches them, so that nothing counts as a fact until a child has shown it. */
export class TrialLaunches {
  readonly driver: Driver;
  readonly shipped: Shipped;
  private readonly planted: Planted[] = [];

  constructor(driver: Driver) {
    this.driver = driver;
    this.shipped = new Shipped(driver.hostPackage.folder);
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
    const session = await this.driver.session();
    return namesOwnedBy(this.driver.hostPackage, await session.probe("names", {})).tools;
  }

  plant(folder: string, role: GivenRole): Planted {
    const { scratch } = this.driver.setup;
    const planted = { name: role.name, folder, mark: `Your post is number ${this.planted.length + 1} here.` };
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
  ): Promise<Trial & { works: boolean }> {
    await this.driver.beginCase();
    const planted = this.plant(folder, role);
    prepare?.();
    const isList = /concurrent|parallel|chain|resumed/.test(options.mode ?? "");
    const project = folder.startsWith("{cwd}");
    const wasReused = this.driver.isReused;
    const trial = await this.run(isList ? [role.name, role.name] : [role.name], { project, ...options });
    // Pi may have died of what an earlier launch left behind.
    if (trial.failure?.failure === "exited" && wasReused)
      return this.launchNew(folder, role, { prepare, ...options });
    return { ...trial, works: trial.ranAs.length > 0 && trial.ranAs.every((each) => each === planted) };
  }

  async run(roles: string[], { onStart, ...options }: TrialOptions): Promise<Trial> {
    const { driver } = this;
    const before = driver.notices.length;
    const begun = Date.now();
    let run: DelegationRun | undefined;
    let failure: TargetFailure | undefined;
    try {
      run = await DelegationRun.open(driver, {
        jobs: roles.map((role) => ({ role })),
        packs: [],
        ...options,
      });
      run.expectsAnswer = false;
      run.children.onStart = onStart;
      await run.run();
    } catch (error) {
      if (!(error instanceof TargetFailure)) throw error;
      failure = error;
    }
    const outcome = run?.outcome() ?? { calls: [], jobs: [], told: [], notices: [], refused: true };
    const told = outcome.told.map(({ text }) => text);
    const answer = outcome.jobs.at(-1)?.answer ?? "";
    const hasAnswer = told.some((text) => text.includes(answer));
    return {
      ...outcome,
      ranAs: outcome.jobs.map(({ child }) =>
        this.planted.find(({ mark }) => child && [child.prompt, ...child.messages].join().includes(mark)),
      ),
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
