import { mkdirSync, rmSync } from "node:fs";
import type { Wait } from "../../../spec/deadlines.ts";
import type { FurtherCall, LaunchRecipe, ModeRecipe } from "../../../spec/generated/host-description.ts";
import type { Delegation, Move, ParentEvent } from "../../../spec/generated/operations.ts";
import { CannotRunError } from "../../base/errors.ts";
import { paneOf, paneProblem } from "../../rig/panes.ts";
import type { Call, Told, ToolResult } from "../../rig/parent.ts";
import type { PiSession } from "../../rig/pi-session.ts";
import { type Input, NotApplicable, NotObservable } from "../../rig/target.ts";
import { childListings } from "../ranking/controls.ts";
import { answersLater, callOf, idIn, isRefusal } from "../ranking/recipes.ts";
import { keyWords } from "../ranking/words.ts";
import { callRecipe, withEmptyParameters } from "./call-recipe.ts";
import { fetchByGuessedIds, namedCalls, toolsOf } from "./calls-by-id.ts";
import { type Driver, otherFolder } from "./driver.ts";
import { interrupt } from "./interrupt.ts";
import { Schedule } from "./schedule.ts";
import { ScriptedChildren, type Task } from "./scripted-children.ts";

const maxPages = 12;
/** Hosts commonly run this many children at once, and some take no longer list. */
const usualAtOnce = 4;

export function launchRecipeOf({ host: { launch, name }, launchProblem, notes }: Driver): LaunchRecipe {
  if (!launch || launchProblem)
    throw new NotObservable(launchProblem ?? `The description of ${name} has no "launch" recipe.`);
  const problem = paneProblem(paneOf(launch));
  if (problem) throw new NotObservable(`${name} opens its children in ${problem}`);
  if (launch.standIn)
    notes.add(`Children were launched through a stand-in for ${launch.standIn}, not the real program.`);
  return launch;
}

export async function delegate(driver: Driver, input: Input<"delegate">): Promise<Delegation> {
  return (await DelegationRun.open(driver, input)).run();
}

/** One delegation, from the parent's call until nothing more will come of it. */
export class DelegationRun {
  readonly children: ScriptedChildren;
  /** The result of each call of the tool that launches. */
  readonly results: ToolResult[] = [];
  /** Discovery only asks whether an answer comes, and must not wait long where none does. */
  expectsAnswer = true;
  session: PiSession;
  readonly launch: LaunchRecipe;
  readonly driver: Driver;
  private readonly input: Input<"delegate">;
  private schedule?: Schedule;
  private readonly calls: Call[] = [];
  private readonly since = Date.now();
  /** The results of questions that brought nothing, which are no part of what the host said of the tasks. */
  private readonly unasked = new Set<Told>();
  private stopped = new Map<Task, boolean>();
  private firstTold: number;
  /** By a Pi that the user has quit. */
  private toldEarlier: Told[] = [];
  /** The call that launches returned only after its children had ended. */
  hasWaited = false;
  private isRefused = false;
  private namesCall = false;

  private constructor(driver: Driver, session: PiSession, input: Input<"delegate">) {
    this.driver = driver;
    this.session = session;
    this.input = input;
    this.launch = launchRecipeOf(driver);
    this.children = new ScriptedChildren(driver, session, input);
    this.firstTold = session.parent.told.length;
  }

  static async open(driver: Driver, input: Input<"delegate">): Promise<DelegationRun> {
    launchRecipeOf(driver);
    return new DelegationRun(
      driver,
      await driver.sessionWithPacks(input.packs, input.refresh ?? true),
      input,
    );
  }

  /** A message that the host adds to every turn says nothing of this delegation. */
  get told(): Told[] {
    const { told } = this.session.parent;
    const earlier = new Set(told.slice(0, this.firstTold).map(({ text }) => text));
    return [...this.toldEarlier, ...told.slice(this.firstTold)].filter((each) =>
      each.tool ? !this.unasked.has(each) : !earlier.has(each.text),
    );
  }

  get heard(): string {
    return this.told.map(({ text }) => text).join("\n");
  }

  /** Once the host has run into something that this machine lacks, only a delegation that went well shows anything. */
  async run(): Promise<Delegation> {
    const { driver, session, children } = this;
    try {
      const outcome = await this.play();
      if (!session.ledgers.lack || this.hasHeard(children.tasks, outcome)) return outcome;
    } catch (error) {
      if (!session.ledgers.lack || error instanceof CannotRunError) throw error;
    } finally {
      if (session.ledgers.lack) driver.restartAfterCase();
    }
    driver.lack = session.ledgers.lack;
    throw new NotObservable(driver.lack);
  }

  private async play(): Promise<Delegation> {
    const { driver, session, children } = this;
    const { mode, meanwhile, afterwards, fetches, lingers } = this.input;
    const usual = callRecipe(this.launch, this.input);
    const recipe = this.input.padded ? withEmptyParameters(usual, await toolsOf(driver, session)) : usual;
    const moves = meanwhile === "follow-up" ? this.followUp() : this.input.schedule;
    this.schedule = moves && new Schedule(this, recipe);
    const folder = driver.expand(otherFolder);
    if (this.input.lacksFolder) rmSync(folder, { recursive: true, force: true });
    else if (mode === "elsewhere") mkdirSync(folder, { recursive: true });
    const noticesBefore = driver.notices.length;
    driver.isLaunching = true;
    driver.newSessionAfterCase();
    try {
      await session.parent.startTurn();
      await this.makeFirstCalls();
      this.firstTold = session.parent.told.length;
      if (mode === "resumed") await this.launchAndResume(recipe);
      else if (moves) await this.schedule?.play(moves);
      else if (meanwhile && meanwhile !== "follow-up")
        this.stopped = await interrupt(this, recipe, meanwhile, this.input);
      else await this.follow(recipe, children.tasks, await this.makeCalls(recipe, children.tasks));
      if (fetches) await this.schedule?.fetchMissing();
      if (fetches) await this.fetchMissing();
      if (afterwards) await this.act(afterwards);
      if (lingers) await this.until(() => false, "anything more", "expected");
      if (meanwhile !== "quit" && afterwards !== "quit") {
        if (lingers) await session.parent.listenOnce();
        // Flush standard error before reading it.
        await session.probe("hello", {});
      }
    } finally {
      driver.isLaunching = false;
      children.end();
      const leavesWork = moves
        ? !this.schedule?.isOver
        : meanwhile !== undefined && (meanwhile !== "abort" || [...this.stopped.values()].includes(false));
      if (leavesWork || afterwards || this.input.between || children.tasks.some(({ below }) => below))
        driver.restartAfterCase();
    }
    const outcome = this.outcome(driver.notices.slice(noticesBefore));
    for (const { obstacle } of children.tasks) if (obstacle) throw obstacle;
    this.requireWholeList(recipe);
    if (!this.input.owesRetry && children.tasks.some(({ resumesAt }) => resumesAt))
      throw new NotApplicable("The child did not ask its model again after the error.");
    // The call that fetches one task's answer is only a guess for a list, whose tasks may each have an id.
    const owed = mode === "chain" ? children.tasks.slice(-1) : children.tasks;
    const isGuess = this.input.inBackground && recipe.collect && !this.hasHeard(owed, outcome);
    return { ...outcome, ...((recipe.result === "unknown" || isGuess) && { isAnswerUnseen: true }) };
  }

  /** A host may refuse a long list or some of its tasks, and any list in the background. */
  private requireWholeList({ result }: ModeRecipe): void {
    const { mode, inBackground } = this.input;
    const { tasks } = this.children;
    const started = tasks.filter(({ startedAt }) => startedAt).length;
    const isLong = mode === "parallel" && tasks.length > usualAtOnce;
    // Where no answer is known to come, a chain may wait for a sign that rolecall's child does not give.
    const isInDoubt = isLong || (inBackground && (started === 0 || result === "unknown"));
    if (started === tasks.length || !isInDoubt) return;
    const said = this.heard.slice(0, 200);
    if (started === 0 && this.isRefused) throw new NotApplicable(`The host refuses such a list: ${said}`);
    throw new NotObservable(
      `${started} of ${tasks.length} tasks started, and rolecall cannot tell why: ${said}`,
    );
  }

  outcome(notices: string[] = []): Delegation {
    const { children } = this;
    return {
      calls: this.calls,
      jobs: children.tasks.map((task) => ({
        ...children.seen(task),
        stopped: this.stopped.get(task) ?? this.schedule?.hasStopped(task),
        scheduled: this.schedule?.seen(task),
        awaited: this.stopped.has(task)
          ? this.results.some(({ text }) => text.includes(task.answer))
          : undefined,
      })),
      told: this.told,
      inFiles: this.inFiles() || undefined,
      answersInFile: this.launch.answerInFile,
      namesCall: this.namesCall || undefined,
      notices: notices.filter(Boolean),
      refused: this.isRefused || children.tasks.every(({ startedAt }) => !startedAt),
    };
  }

  inFiles(): string {
    return this.driver.filesNamedIn(this.heard);
  }

  send(calls: Call[]): Promise<ToolResult[]> {
    this.calls.push(...calls);
    return this.session.parent.send(calls);
  }

  private hasHeard(tasks: Task[], { inFiles = "" }: Delegation): boolean {
    const heard = this.heard + inFiles;
    return tasks.every(({ answer }) => heard.includes(answer));
  }

  /** Those that a host needs in each session before it can launch. */
  private async makeFirstCalls(): Promise<void> {
    for (const call of this.launch.before ?? []) await this.send([callOf(call, {})]);
  }

  /** Returns the id of each launch. */
  async makeCalls(recipe: ModeRecipe, tasks: Task[], known: object = {}): Promise<unknown[]> {
    const { projectArguments } = this.launch;
    const folder = this.driver.expand(otherFolder);
    const { mode, asks } = this.input;
    const all = tasks.map(({ values }) => ({ ...values, folder, value: asks?.value, ...known }));
    const isList = mode === "parallel" || mode === "chain";
    const groups =
      mode === "concurrent" || (this.schedule && !isList) ? all.map((values) => [values]) : [all];
    const opensProject = this.input.project && recipe.tool === this.launch.tool;
    const args = Object.entries({ ...recipe.arguments, ...(opensProject && projectArguments) }).filter(
      ([key]) => !(this.driver.user.distrustsProject && keyWords.skipsConsent.test(key)),
    );
    const call = { ...recipe, arguments: Object.fromEntries(args) };
    const results = await this.send(groups.map(([first = {}, ...others]) => callOf(call, first, ...others)));
    this.results.push(...results);
    this.hasWaited = tasks.every(({ endedAt }) => endedAt !== undefined);
    this.isRefused = results.every((result) => isRefusal(result, this.launch));
    const ids = results.map((result) => (isRefusal(result, this.launch) ? undefined : idIn(result, recipe)));
    for (const [index, id] of ids.entries()) {
      for (const next of id === undefined ? [] : (recipe.after ?? []))
        await this.send([callOf(next, { ...groups[index]?.[0], id })]);
    }
    // A host may keep the turn open until its children have ended, so this does not wait.
    if (!this.schedule) this.session.parent.release();
    return ids;
  }

  until(isDone: () => unknown, awaited: string, wait: Wait | (() => Wait)): Promise<boolean> {
    const { since, children } = this;
    return this.session.untilOrQuiet(isDone, { for: awaited, wait, since, isHeld: () => children.isBusy });
  }

  async follow(recipe: ModeRecipe, tasks: Task[], ids: unknown[]): Promise<void> {
    const hadEnded = tasks.filter(({ endedAt }) => endedAt).length;
    await this.untilChildren(tasks, ({ endedAt }) => endedAt, answersLater(recipe) ? "expected" : "possible");
    const ended = tasks.filter(({ endedAt }) => endedAt).length;
    // A call that has waited for its children has said its word on them.
    const isOwed = ended > hadEnded || (answersLater(recipe) && !this.isRefused);
    if (ended > 0) await this.untilTold(recipe, tasks, ids, isOwed);
    await this.session.parent.untilIdle();
  }

  /** Only a quiet Pi shows that a child will not come, whatever the host has said. */
  untilChildren(tasks: Task[], isThere: (task: Task) => unknown, wait: Wait = "expected"): Promise<boolean> {
    const isUnderWay = (): boolean => tasks.some((task) => task.startedAt && !isThere(task));
    const chosen = (): Wait => (this.isRefused && !isUnderWay() ? "refused" : wait);
    return this.until(() => tasks.every(isThere), "a child", chosen);
  }

  async untilTold(
    { collect, result }: ModeRecipe,
    tasks: Task[],
    ids: unknown[],
    isOwed = true,
  ): Promise<void> {
    if (result === "unknown") return;
    const { parent } = this.session;
    const ended = tasks.filter(({ endedAt }) => endedAt);
    const due = (this.input.mode === "chain" ? ended.slice(-1) : ended).filter((task) => task.isAnswered);
    const isAllDue = this.input.mode === "chain" ? due.length > 0 : due.length === ended.length;
    const before = this.told.length;
    const isHeard = (): boolean => {
      const heard = this.heard + (this.launch.answerInFile || !this.expectsAnswer ? this.inFiles() : "");
      return (
        due.every(({ answer }) => heard.includes(answer)) &&
        (isAllDue || !isOwed || this.told.length > before)
      );
    };
    // What comes in place of the only answer is most likely the host's last word.
    const last = (): Wait =>
      this.expectsAnswer && !(due.length === 1 && !collect && this.told.length > before)
        ? "owed"
        : "expected";
    // A result that is only fetched has no sign of being ready, unless it holds the answer.
    const waits = !isOwed
      ? (["possible"] as const)
      : collect && !isAllDue
        ? (["expected", last] as const)
        : (["refused", "possible", last] as const);
    for (const wait of waits) {
      if (await this.until(isHeard, "the result", wait)) return;
      // A message may wait for the parent's next turn.
      if (!collect) await parent.listenOnce();
      for (const id of collect ? ids : []) await this.send([callOf(collect as FurtherCall, { id })]);
      parent.release();
    }
  }

  /** An answer that the parent can still ask for is not lost. */
  private async fetchMissing(): Promise<void> {
    const { tasks } = this.children;
    const isMissing = (): boolean =>
      tasks.some((task) => task.isAnswered && !this.heard.includes(task.said ?? ""));
    if (!isMissing()) return;
    const { parent } = this.session;
    const tools = await toolsOf(this.driver, this.session);
    const queue = namedCalls(tools, this.heard);
    this.namesCall = queue.length > 0;
    const made = new Set<string>();
    for (const call of queue) {
      if (!isMissing() || made.size >= maxPages || made.has(JSON.stringify(call))) continue;
      made.add(JSON.stringify(call));
      const [result] = await this.send([call]);
      // A page may name the call for the next.
      if (result && !result.isError) queue.push(...namedCalls(tools, result.text));
      else this.unasked.add(parent.told.findLast(({ tool }) => tool) as Told);
    }
    const before = parent.told.length;
    await fetchByGuessedIds(tools, this.heard, async (call) =>
      isMissing() ? (await this.send([call]))[0] : undefined,
    );
    await parent.endTurn();
    for (const told of parent.told.slice(before))
      if (!tasks.some(({ answer }) => told.text.includes(answer))) this.unasked.add(told);
  }

  private async launchAndResume(recipe: ModeRecipe): Promise<void> {
    const [first, second] = this.children.tasks.map((task) => [task]);
    // Without an id, a host resumes a child when the call repeats the name of its session.
    const takesId = JSON.stringify(recipe.arguments).includes("{id}");
    const usual = (recipe.opensInBackground && this.launch.modes?.background) || this.launch;
    const opening = takesId ? usual : recipe;
    await this.follow(opening, first ?? [], await this.makeCalls(opening, first ?? []));
    const id = idIn({ text: this.heard, details: this.results[0]?.details }, recipe);
    if ((takesId && id === undefined) || !second) return;
    if (this.input.between) {
      await this.act(this.input.between);
      await this.makeFirstCalls();
    }
    await this.makeCalls(recipe, second, takesId ? { id } : { n: first?.[0]?.values.n });
    await this.follow(recipe, second, [id]);
  }

  /** The parent writes to a child that is still at work. The host may pass that on, or refuse it. */
  private followUp(): Move[] {
    const { controls, modes } = this.launch;
    if (!controls?.write && !modes?.resumed)
      throw new NotApplicable("The host shows no way to write to a child by its id.");
    return [{ launches: [0] }, controls?.write ? { write: 0 } : { resume: 0 }];
  }

  async listChildren(): Promise<void> {
    for (const call of childListings(await toolsOf(this.driver, this.session))) await this.send([call]);
  }

  /** The user starts Pi again, after quitting it. */
  async restartPi(): Promise<void> {
    this.toldEarlier = this.told;
    await this.driver.stop();
    this.session = await this.driver.session();
    this.firstTold = 0;
  }

  async act(event: ParentEvent | "clone"): Promise<unknown> {
    const { session } = this;
    if (event === "abort") return session.parent.abort();
    if (event === "quit") return session.quit();
    if (event === "clone") return session.clone();
    return event === "reload" ? session.reload() : session.newSession();
  }
}
