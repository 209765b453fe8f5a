// The search for one launch that works. Each failure is read for what the host wants: a pane, a folder, a key.

import { sep } from "node:path";
import type { LaunchRecipe, RoleStyle } from "../../../spec/generated/host-description.ts";
import type { Host } from "../../base/descriptions/resolve-host.ts";
import type { ToolInPi } from "../../rig/inside/probe-protocol.ts";
import { paneOf, paneProblem } from "../../rig/panes.ts";
import { TargetFailure } from "../../rig/target.ts";
import {
  idCalls,
  idPlaces,
  isLoader,
  type RoleCall,
  roleCalls,
  scopeArguments,
  type Template,
  unsetParameters,
  withParameter,
} from "../ranking/calls.ts";
import { callOf } from "../ranking/recipes.ts";
import { choicesOf, valueFor, withRequired } from "../ranking/schemas.ts";
import { keyWords, pathWords, roleWords, saidWords, toolWords } from "../ranking/words.ts";
import { learnFromChild } from "./answer.ts";
import { foldersLookedFor, locationAt, usualFolders } from "./folders.ts";
import { wideParent } from "./limit.ts";
import { answering, roleStyles, saysHowToWrite, unique } from "./role-styles.ts";
import { type Planted, type Trial, type TrialLaunches, trialRole } from "./trial-launches.ts";

export interface Known {
  /** What the user's description says. It is never replaced. */
  given: Partial<Host>;
  /** A built-in description that may fit a host with these tools. */
  guess(tools: ToolInPi[]): Host | undefined;
  /** The package is the host that `guess` describes, at another version. */
  isTrusted: boolean;
}

export interface FirstLaunch {
  planted: Planted;
  trial: Trial;
}

type Panes = Pick<LaunchRecipe, "multiplexer" | "standIn">;

const role = trialRole.name;
const roleIn = { user: role, project: `${role}-here` };
const maxCalls = 6;

export class LaunchSearch {
  /** What the host said to each call, at the latest try. */
  readonly tried = new Map<string, string>();
  readonly triedPanes: Panes[] = [];
  readonly triedStyles: RoleStyle[] = [];
  readonly folders: Set<string>;
  tools: ToolInPi[] = [];
  /** What the host and Pi said while Pi started. */
  atStart = "";
  isOutOfTime = false;
  /** Why each pane that the host asks for cannot be opened here. */
  readonly paneProblems = new Set<string>();
  hasHungAtStart = false;
  hasLoaded = false;
  /** A call that its tool's schema allows, and at which the host's code broke down every time. */
  broken?: LaunchRecipe;
  private isEverAnswered = false;
  private readonly trials: TrialLaunches;
  private readonly known: Known;
  private readonly deadline: number;
  private readonly hanging = new Set<string>();
  private panes: Panes;
  private styles: RoleStyle[];
  private said = "";

  constructor(trials: TrialLaunches, known: Known, deadlineMs: number) {
    const { write, locations, launch } = known.given;
    const guess = known.guess([]);
    this.trials = trials;
    this.known = known;
    this.deadline = Date.now() + deadlineMs;
    this.panes = { multiplexer: launch?.multiplexer, standIn: launch?.standIn };
    this.lacks(this.panes);
    this.styles =
      write && saysHowToWrite(write)
        ? [write]
        : unique([...(guess?.write ? [guess.write] : []), ...roleStyles(trials.shipped)]);
    this.folders = new Set(locations?.map(({ path }) => path) ?? usualFolders);
  }

  async run(): Promise<FirstLaunch | undefined> {
    const { host } = this.trials.driver;
    const [plainest] = this.styles;
    const plants = [host.plant];
    for (const plant of plants) {
      host.plant = plant;
      while (this.styles.length > 0 && !this.isOutOfTime) {
        const found = await this.attempt();
        if (found) return found;
        if (this.hasHungAtStart) return undefined;
        if (this.tools.length > 0 && this.tools.every(({ name }) => this.hanging.has(name))) return undefined;
        if (!(this.tryPanes() || this.tryWideParent() || this.tryPiVariable() || (await this.tryFolders())))
          this.nextStyle();
      }
      if (plants.length === 1 && !plant) plants.push(...(await this.configurations()));
      this.styles = plainest ? [plainest] : [];
    }
    host.plant = plants[0];
    return undefined;
  }

  /** A new Pi, since it is not yet known when the host reads its roles. */
  private async attempt(): Promise<FirstLaunch | undefined> {
    const { trials } = this;
    const { driver } = trials;
    const { host } = driver;
    const style = this.styles[0] ?? {};
    this.triedStyles.push(style);
    await driver.stop();
    host.write = { ...style, keys: this.known.given.write?.keys };
    host.locations = [...this.folders].map(locationAt);
    host.launch = { tool: "", arguments: {}, ...this.panes };
    driver.setup.scratch.recorder.next("discovery");
    await driver.beginCase();
    for (const folder of this.folders) trials.plant(folder, { name: roleIn[locationAt(folder).layer] });
    try {
      await driver.sessionWithPacks([], true);
      this.hasLoaded = true;
      const { before, offered } = await this.load();
      this.atStart = driver.notices.join("\n");
      this.said = this.atStart;
      const calls = this.calls().map((call) => ({
        ...(!offered.includes(call.tool) && { before }),
        ...call,
      }));
      // A project's role may need consent or an argument, so the user's comes first.
      const tries = [
        ...calls.map((call) => [call, roleIn.user] as const),
        ...calls.slice(0, 1).map((call) => [call, roleIn.project] as const),
      ];
      for (const [call, name] of tries) {
        const found = await this.tryCall(call, name);
        if (found) return found;
        if (this.asksForPanes(this.said)) break;
      }
    } catch (error) {
      if (!(error instanceof TargetFailure)) throw error;
      this.hasHungAtStart = error.failure === "timeout" || error.failure === "flooded";
      this.atStart = error.message;
      this.said = error.message;
    }
    this.isOutOfTime ||= Date.now() > this.deadline;
    return undefined;
  }

  /** Where the model is offered no tool that takes a role, calls those that may bring one. */
  private async load(): Promise<{ before?: Template[]; offered: string[] }> {
    const { parent } = await this.trials.driver.session();
    const { tools: offered } = await parent.listenOnce();
    this.tools = await this.trials.tools();
    const takesRole = (names: string[]): boolean =>
      roleCalls(this.tools, role).some(({ tool, score }) => names.includes(tool) && score > 6);
    const loaders = this.tools.filter((tool) => offered.includes(tool.name) && isLoader(tool));
    for (const { name } of takesRole(offered) ? [] : loaders) {
      await parent.call(name);
      this.tools = await this.trials.tools();
      if (takesRole(parent.lastRequest?.tools ?? []))
        return { before: [{ tool: name, arguments: {} }], offered };
    }
    return { offered };
  }

  private calls(): (LaunchRecipe & Partial<RoleCall>)[] {
    const { tool, arguments: args } = this.known.given.launch ?? {};
    if (tool && args) return [{ tool, arguments: args }];
    const guess = this.known.guess(this.tools)?.launch;
    const guessed = this.tools.find(({ name }) => name === guess?.tool);
    // Another host's optional parameters may mean something else here.
    const kept = Object.entries(guess?.arguments ?? {}).filter(([, value]) =>
      /\{(role|task)\}/.test(JSON.stringify(value)),
    );
    const asGuessed = this.known.isTrusted
      ? guess?.arguments
      : withRequired(guessed?.parameters, Object.fromEntries(kept));
    return [
      ...(guessed ? [{ tool: guessed.name, arguments: asGuessed ?? {} }] : []),
      ...roleCalls(
        this.tools.filter(({ name }) => name === (tool ?? name)),
        role,
      ).slice(0, maxCalls),
    ];
  }

  /** Tries a call, and then the same with each parameter that it may lack. */
  private async tryCall(
    call: LaunchRecipe & Partial<RoleCall>,
    asked: string,
  ): Promise<FirstLaunch | undefined> {
    const { before, tool: name, arguments: args, takesTask = true } = call;
    const tool = this.tools.find((each) => each.name === name);
    const plain = { before, tool: name, arguments: args };
    const queue: LaunchRecipe[] = takesTask ? [plain] : await this.withTaskSent(plain, asked);
    const isGiven = this.known.given.launch?.arguments !== undefined;
    const seen = new Set<string>();
    for (const recipe of queue) {
      const key = JSON.stringify(recipe);
      this.isOutOfTime ||= Date.now() > this.deadline;
      if (this.hanging.has(name) || this.isOutOfTime || seen.size > 8) return undefined;
      if (seen.has(key)) continue;
      seen.add(key);
      const trial = await this.launch(recipe, asked);
      const [planted] = trial.ranAs;
      if (planted) return { planted, trial };
      if (this.asksForPanes(trial.said)) return undefined;
      if (!tool || isGiven) continue;
      queue.push(...withListsFilled(recipe));
      queue.push(...variants(recipe, tool, trial.said, recipe === plain && asked === roleIn.user));
      if (recipe === plain && asked === roleIn.project)
        queue.push(...scopeArguments(tool).map((projectArguments) => ({ ...recipe, projectArguments })));
    }
    return undefined;
  }

  private async launch(recipe: LaunchRecipe, asked: string): Promise<Trial> {
    const { trials } = this;
    if (this.lacks(this.panes)) throw new TargetFailure("not-loaded", "Its panes cannot be opened here.");
    trials.driver.host.launch = { ...recipe, ...this.panes, result: "message", ...this.known.given.launch };
    const trial = await trials.run([asked], {
      project: asked === roleIn.project,
      refresh: false,
      onStart: ({ definitions }) => learnFromChild(trials, definitions, this.known.given.launch),
    });
    const started = trial.jobs[0]?.child ? "A child started, but without the role's prompt. " : "";
    const shown = JSON.stringify({ ...recipe.arguments, ...recipe.projectArguments });
    if (asked === roleIn.user) this.tried.set(`${recipe.tool} ${shown}`, started + trial.said);
    this.said += `\n${trial.said}`;
    if (recipe.tool === (this.broken ?? recipe).tool) {
      this.isEverAnswered ||= !saidWords.programmingError.test(trial.said);
      this.broken = this.isEverAnswered ? undefined : (this.broken ?? { ...recipe, ...this.panes });
    }
    if (trial.failure?.failure === "timeout" && !trial.ranAs[0]) this.hanging.add(recipe.tool);
    return trial;
  }

  /** A call that takes no task may start a child to which another call sends it. */
  private async withTaskSent(first: LaunchRecipe, asked: string): Promise<LaunchRecipe[]> {
    const senders = idCalls(this.tools, toolWords.sends, true);
    if (senders.length === 0) return [];
    const { parent } = await this.trials.driver.session();
    const call = callOf(first, { role: asked, n: "0" });
    const result = await parent.call(call.tool, call.arguments);
    this.tried.set(`${first.tool} ${JSON.stringify(first.arguments)}`, result.text);
    this.said += `\n${result.text}`;
    return (result.isError ? [] : senders).flatMap(({ idKey, ...sender }) =>
      idPlaces(result, idKey)
        .slice(0, 3)
        .map((place) => ({ ...first, ...place, after: [sender] })),
    );
  }

  private asksForPanes(said: string): Panes | undefined {
    // A host that offers nothing outside its multiplexer may not say why.
    const text =
      this.tools.length > 0 ? said : `${said} ${this.trials.shipped.words(/tmux|herdr_env/).join(" ")}`;
    const plain = text.replaceAll(this.trials.driver.hostPackage.folder, "");
    const asked: Panes[] = [
      ...(/\btmux\b/i.test(plain) ? [{ multiplexer: "tmux" as const }] : []),
      ...(/\bherdr/i.test(plain) ? [{ standIn: "herdr" as const }] : []),
    ];
    return asked.find(
      (panes) => !this.triedPanes.some((each) => JSON.stringify(each) === JSON.stringify(panes)),
    );
  }

  private tryPanes(): boolean {
    const panes = this.asksForPanes(this.said);
    if (!panes) return false;
    this.triedPanes.push(panes);
    if (this.lacks(panes)) return this.tryPanes();
    this.panes = panes;
    return true;
  }

  private lacks(panes: Panes): boolean {
    const problem = paneProblem(paneOf(panes));
    if (problem) this.paneProblems.add(problem);
    return problem !== undefined;
  }

  /** A host may refuse a role that asks for a tool which the parent lacks. */
  private tryWideParent(): boolean {
    const { host } = this.trials.driver;
    if (host.settings?.defaultTools || !saidWords.parentLacksTool.test(this.said)) return false;
    host.settings = { ...host.settings, ...wideParent };
    return true;
  }

  /** A host may not find Pi by itself, and name the variable that must hold its path. */
  private tryPiVariable(): boolean {
    const { host } = this.trials.driver;
    const [name] = saidWords.piVariable.exec(this.said) ?? [];
    if (!name || host.env?.[name]) return false;
    host.env = { ...host.env, [name]: "{piCommand}" };
    return true;
  }

  private async tryFolders(): Promise<boolean> {
    const { driver } = this.trials;
    if (this.known.given.locations || !driver.isRunning) return false;
    const { size } = this.folders;
    const guessed = this.known.guess(this.tools)?.locations.map(({ path }) => path) ?? [];
    for (const path of [...guessed, ...(await foldersLookedFor(driver))]) this.folders.add(path);
    return this.folders.size > size;
  }

  private nextStyle(): void {
    const [last = {}, ...others] = this.styles;
    const asked = saysHowToWrite(this.known.given.write)
      ? []
      : [answering(this.said, last, this.trials.shipped)];
    const tried = this.triedStyles.map((style) => JSON.stringify(style));
    // Where no tool takes a role, another way to write one helps only a host that hides its tools for a bad file.
    const isHopeless = this.tools.length > 0 && this.tried.size === 0;
    this.styles = isHopeless
      ? []
      : unique([...asked, ...others]).filter((style) => !tried.includes(JSON.stringify(style)));
  }

  /** A host may run only the roles that a file of its own enables. Its manual then shows a list of the shipped ones. */
  private async configurations(): Promise<Host["plant"][]> {
    const { driver, shipped } = this.trials;
    const guessed = this.known.guess(this.tools)?.plant;
    if (!driver.isRunning) return guessed ? [guessed] : [];
    const isOfRoles = (value: unknown): boolean =>
      Array.isArray(value) && value.length > 0 && value.every((item) => shipped.roleNames.includes(item));
    const keys = new Set([
      ...shipped.settings.flatMap((each) => Object.keys(each).filter((key) => isOfRoles(each[key]))),
      ...shipped.words(roleWords.enabledList).slice(0, 1),
    ]);
    const files = (await driver.session()).ledgers.reads
      .map(({ path }) => driver.setup.scratch.abbreviate(path).replaceAll(sep, "/"))
      .filter((path) => /^\{(agentDir|home|cwd)\}.*\.json$/.test(path) && !pathWords.pisOwnFile.test(path));
    const content = Object.fromEntries([...keys].map((key) => [key, "{roles}"]));
    const found = keys.size > 0 ? [...new Set(files)].slice(0, 3).map((path) => ({ [path]: content })) : [];
    return [...(guessed ? [guessed] : []), ...found];
  }
}

/** A host may want an item in each list that its schema requires, and not say so there. */
function withListsFilled(recipe: LaunchRecipe): LaunchRecipe[] {
  const text = JSON.stringify(recipe.arguments);
  return text.includes(":[]") ? [{ ...recipe, arguments: JSON.parse(text.replaceAll(":[]", ':["."]')) }] : [];
}

/** The call with one more parameter: one that the refusal asks for, or one that chooses how to run. */
function variants(recipe: LaunchRecipe, tool: ToolInPi, said: string, isPlain: boolean): LaunchRecipe[] {
  const call = { tool: recipe.tool, arguments: recipe.arguments };
  const unset = unsetParameters(call, tool);
  const demands = said.split("\n").filter((line) => saidWords.demandsParameter.test(line));
  const asked = unset.filter(
    ([key, schema]) =>
      (schema.type === "string" || choicesOf(schema).length > 0) &&
      demands.some((line) => new RegExp(`\\b${key.replace(/\W/g, ".")}\\b`).test(line)),
  );
  const ways = unset.flatMap(([key, schema]) => {
    const choices = choicesOf(schema).filter((choice) => !keyWords.outsideBackend.test(choice));
    if (keyWords.action.test(key))
      return choices
        .filter((choice) => toolWords.launch.test(choice))
        .map((choice) => [key, choice] as const);
    return keyWords.backend.test(key) ? choices.map((choice) => [key, choice] as const) : [];
  });
  const added = [
    ...asked.slice(0, 2).map(([key, schema]) => [key, valueFor(key, schema)] as const),
    ...(isPlain ? ways : []),
  ];
  return added.map(([key, value]) => ({ ...recipe, ...withParameter(call, tool, key, value) }));
}
