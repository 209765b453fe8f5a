import { setTimeout as delay } from "node:timers/promises";
import type { FurtherCall, LaunchRecipe, ModeRecipe } from "../../../spec/generated/host-description.ts";
import type { Delegation, ParentEvent } from "../../../spec/generated/operations.ts";
import { atPointer } from "../../base/json-pointer.ts";
import type { Call, Told, ToolResult } from "../../rig/parent.ts";
import type { PiSession } from "../../rig/pi-session.ts";
import { hasTmux } from "../../rig/private-tmux.ts";
import { type Input, NotApplicable, NotObservable } from "../../rig/target.ts";
import { answersLater, callOf, idIn, recipeFor, skipsConsent } from "../ranking/recipes.ts";
import { callsById } from "./calls-by-id.ts";
import type { Driver } from "./driver.ts";
import { waitFor } from "./patience.ts";
import { ScriptedChildren, type Task } from "./scripted-children.ts";

/** Where a launch in the mode `elsewhere` is to work. */
export const otherFolder = "{cwd}/harbour";

const lingerMs = 2000;

export function launchRecipeOf({ host: { launch, name }, launchProblem, notes }: Driver): LaunchRecipe {
  if (!launch || launchProblem)
    throw new NotObservable(launchProblem ?? `The description of ${name} has no "launch" recipe.`);
  if (launch.multiplexer && !hasTmux())
    throw new NotObservable(`${name} opens its children in tmux, which is not installed.`);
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
  private readonly driver: Driver;
  private readonly session: PiSession;
  private readonly input: Input<"delegate">;
  private readonly launch: LaunchRecipe;
  private readonly calls: Call[] = [];
  private readonly isProcessRunning: () => boolean;
  private readonly stopped = new Map<Task, boolean>();
  private firstTold: number;
  /** The call that launches returned only after its children had ended. */
  hasWaited = false;
  private isRefused = false;

  private constructor(driver: Driver, session: PiSession, input: Input<"delegate">) {
    this.driver = driver;
    this.session = session;
    this.input = input;
    this.launch = launchRecipeOf(driver);
    this.children = new ScriptedChildren(driver, input.jobs, input.mode === "resumed");
    this.isProcessRunning = session.ledgers.watchProcesses();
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
    return told.slice(this.firstTold).filter(({ text, tool }) => tool || !earlier.has(text));
  }

  private get heard(): string {
    return this.told.map(({ text }) => text).join("\n");
  }

  async run(): Promise<Delegation> {
    const { driver, session, children } = this;
    const { mode, meanwhile, afterwards, fetches, lingers } = this.input;
    const recipe = recipeFor(this.launch, mode);
    if (!recipe) throw new NotObservable(`No way to launch in the mode "${mode}" is known.`);
    const noticesBefore = driver.notices.length;
    driver.isLaunching = true;
    driver.newSessionAfterCase();
    try {
      await session.parent.startTurn();
      for (const call of this.launch.before ?? []) await this.send([callOf(call, {})]);
      this.firstTold = session.parent.told.length;
      if (mode === "resumed") await this.launchAndResume(recipe);
      else if (meanwhile === "follow-up") await this.followUp(recipe);
      else if (meanwhile) await this.interrupt(recipe, meanwhile);
      else await this.follow(recipe, children.tasks, await this.makeCalls(recipe, children.tasks));
      if (fetches) await this.fetchMissing();
      if (afterwards) await this.act(afterwards);
      if (lingers) await delay(lingerMs).then(() => session.parent.listenOnce());
      // Its reply follows, on standard error, whatever the host printed there.
      if (meanwhile !== "quit") await session.probe("hello", {});
    } finally {
      driver.isLaunching = false;
      children.end();
      if (meanwhile || afterwards || children.tasks.some(({ below }) => below)) driver.restartAfterCase();
    }
    const outcome = this.outcome(driver.notices.slice(noticesBefore));
    if (!meanwhile && children.tasks.some(({ startedAt }) => startedAt)) {
      const heard = this.heard + (outcome.inFiles ?? "");
      driver.noteDelivery(children.tasks.some(({ answer }) => heard.includes(answer)));
    }
    if (children.tasks.some(({ hasNoProcess }) => hasNoProcess))
      throw new NotApplicable("The child runs inside Pi, and has no process of its own.");
    if (children.tasks.some(({ resumesAt }) => resumesAt))
      throw new NotApplicable("The child did not ask its model again after the error.");
    return { ...outcome, ...(recipe.result === "unknown" && { isAnswerUnseen: true }) };
  }

  outcome(notices: string[] = []): Delegation {
    const { children } = this;
    return {
      calls: this.calls,
      jobs: children.tasks.map((task) => ({
        ...children.seen(task),
        stopped: this.stopped.get(task),
        awaited: this.stopped.has(task)
          ? this.results.some(({ text }) => text.includes(task.answer))
          : undefined,
      })),
      told: this.told,
      inFiles: this.inFiles() || undefined,
      answersInFile: this.launch.answerInFile,
      notices: notices.filter(Boolean),
      refused: this.isRefused || children.tasks.every(({ startedAt }) => !startedAt),
    };
  }

  inFiles(): string {
    return this.driver.filesNamedIn(this.heard);
  }

  private send(calls: Call[]): Promise<ToolResult[]> {
    this.calls.push(...calls);
    return this.session.parent.send(calls);
  }

  /** Returns the id of each launch. */
  private async makeCalls(recipe: ModeRecipe, tasks: Task[], known: object = {}): Promise<unknown[]> {
    const { projectArguments, refusedAt } = this.launch;
    const folder = this.driver.expand(otherFolder);
    const all = tasks.map(({ values }) => ({ ...values, folder, ...known }));
    const groups = this.input.mode === "concurrent" ? all.map((values) => [values]) : [all];
    const opensProject = this.input.project && recipe.tool === this.launch.tool;
    const args = Object.entries({ ...recipe.arguments, ...(opensProject && projectArguments) }).filter(
      ([key]) => !(this.driver.user.distrustsProject && skipsConsent.test(key)),
    );
    const call = { ...recipe, arguments: Object.fromEntries(args) };
    const results = await this.send(groups.map(([first = {}, ...others]) => callOf(call, first, ...others)));
    this.results.push(...results);
    this.hasWaited = tasks.every(({ endedAt }) => endedAt !== undefined);
    const isRefusal = (result: ToolResult): boolean =>
      result.isError || (refusedAt !== undefined && Boolean(atPointer(result, refusedAt)));
    this.isRefused = results.every(isRefusal);
    const ids = results.map((result) => (isRefusal(result) ? undefined : idIn(result, recipe)));
    for (const [index, id] of ids.entries()) {
      for (const next of id === undefined ? [] : (recipe.after ?? []))
        await this.send([callOf(next, { ...groups[index]?.[0], id })]);
    }
    // A host may keep the turn open until its children have ended, so this does not wait.
    this.session.parent.release();
    return ids;
  }

  private async follow(recipe: ModeRecipe, tasks: Task[], ids: unknown[]): Promise<void> {
    if (answersLater(recipe) && !this.isRefused) {
      await this.untilChildren(tasks, ({ endedAt }) => endedAt);
      if (tasks.some(({ endedAt }) => endedAt)) await this.untilTold(recipe, tasks, ids);
    }
    await this.session.parent.untilIdle();
  }

  /** Gives up once nothing is under way that could still bring a child. */
  private async untilChildren(tasks: Task[], isThere: (task: Task) => unknown): Promise<void> {
    const { children, session } = this;
    const { patience } = this.driver;
    const begun = Date.now();
    const said = this.results.at(-1)?.text ?? "";
    const isUnlikely = !this.input.mode && !this.launch.after && patience.looksLikeRefusal(said);
    // Another mode may start its child in a slower way, of which the launches so far say nothing.
    const atMost = (): number => (this.input.mode ? Infinity : patience.long("start"));
    let lastSign = begun;
    await waitFor(() => {
      const now = Date.now();
      if (children.isBusy) children.lastActiveAt = now;
      const lastActive = Math.max(begun, children.lastActiveAt);
      if (tasks.every(isThere) || !session.process.isRunning) return true;
      if (this.isProcessRunning()) lastSign = now;
      const quiet = isUnlikely && lastActive === begun ? 100 : patience.short("start");
      return now - Math.max(lastSign, lastActive) > quiet || now - lastActive > atMost();
    }, 2 * this.driver.setup.options.timeoutMs);
    const startedAt = tasks[0]?.startedAt;
    if (!startedAt) return;
    patience.note("start", startedAt - begun);
    if (!this.input.mode) patience.noteAcceptance(said);
  }

  private async untilTold({ collect, result }: ModeRecipe, tasks: Task[], ids: unknown[]): Promise<void> {
    if (result === "unknown") return;
    const { session } = this;
    const { patience } = this.driver;
    const ended = tasks.filter(({ endedAt }) => endedAt);
    const due = (this.input.mode === "chain" ? ended.slice(-1) : ended).filter((task) => task.isAnswered);
    const isAllDue = this.input.mode === "chain" ? due.length > 0 : due.length === ended.length;
    const begun = Date.now();
    const before = this.told.length;
    const hasAnswers = (): boolean => {
      const files = this.launch.answerInFile || !this.expectsAnswer ? this.inFiles() : "";
      const heard = this.heard + files;
      return due.every(({ answer }) => heard.includes(answer));
    };
    const isHeard = (): boolean => hasAnswers() && (isAllDue || this.told.length > before);
    const mustCome = due.length > 0 && this.expectsAnswer && !this.input.meanwhile;
    let end = begun + (mustCome ? patience.long("delivery") : 2 * patience.short("delivery"));
    // A result that is only fetched has no sign of being ready, unless it holds the answer.
    if (collect && !isAllDue) await delay(patience.short("delivery"));
    while (!(await waitFor(isHeard, collect ? 200 : 1000)) && Date.now() < end) {
      // What comes in place of the only answer is the host's last word.
      if (!collect && due.length === 1 && this.told.length > before)
        end = Math.min(end, Date.now() + patience.short("delivery"));
      // A message may wait for the parent's next turn.
      if (!collect) await session.parent.listenOnce();
      for (const id of collect ? ids : []) await this.send([callOf(collect as FurtherCall, { id })]);
      session.parent.release();
    }
    if (isHeard()) patience.note("delivery", Date.now() - begun);
  }

  /** An answer that the parent can still ask for is not lost. */
  private async fetchMissing(): Promise<void> {
    const isMissing = (): boolean =>
      this.children.tasks.some((task) => task.isAnswered && !this.heard.includes(task.said ?? ""));
    if (!isMissing()) return;
    const { told } = this.session.parent;
    const before = told.length;
    for (const call of await callsById(this.driver, this.session, "fetch", this.heard))
      if (isMissing()) await this.send([call]);
    await this.session.parent.endTurn();
    // A question that brought nothing is no part of what the host said of the tasks.
    told.push(
      ...told
        .splice(before)
        .filter(({ text }) => this.children.tasks.some(({ answer }) => text.includes(answer))),
    );
  }

  private async launchAndResume(recipe: ModeRecipe): Promise<void> {
    const [first, second] = this.children.tasks.map((task) => [task]);
    await this.follow(this.launch, first ?? [], await this.makeCalls(this.launch, first ?? []));
    const id = idIn({ text: this.heard, details: this.results[0]?.details }, recipe);
    if (id === undefined || !second) return;
    await this.makeCalls(recipe, second, { id });
    await this.follow(recipe, second, [id]);
  }

  /** The parent writes to a child that is still at work. The host may pass that on, or refuse it. */
  private async followUp(recipe: ModeRecipe): Promise<void> {
    const { children, driver, session } = this;
    const ids = await this.makeCalls(recipe, children.tasks);
    await this.untilChildren(children.tasks, ({ isWaiting }) => isWaiting);
    const calls = await callsById(driver, session, "follow-up", this.heard);
    if (calls.length === 0) throw new NotApplicable("The host shows no way to write to a child by its id.");
    // A call may return only once the child has read the message.
    const sent = this.send(calls);
    await Promise.race([sent, delay(driver.patience.short("delivery"))]);
    children.isReleased = true;
    await sent;
    session.parent.release();
    await this.follow(recipe, children.tasks, ids);
  }

  /** The child is kept waiting for its model while the user acts. One that then asks again has run on. */
  private async interrupt(recipe: ModeRecipe, event: ParentEvent): Promise<void> {
    const { children, session } = this;
    const { tasks } = children;
    const { patience } = this.driver;
    const { sessionFile } = await session.request({ type: "get_state" }, "naming its session");
    const called = this.makeCalls(recipe, tasks);
    const isWaiting = (task: Task): boolean => task.isWaiting;
    if (answersLater(recipe)) {
      await called;
      await this.untilChildren(tasks, isWaiting);
    } else {
      let hasReturned = false;
      called.catch(() => {}).finally(() => (hasReturned = true));
      await waitFor(() => hasReturned || tasks.some(isWaiting), Infinity);
      // The others may be in a queue.
      const isQuiet = (): boolean => Date.now() - children.lastActiveAt > patience.short("start");
      await waitFor(() => hasReturned || tasks.every(isWaiting) || isQuiet(), Infinity);
    }
    if (!tasks.some(isWaiting)) return this.follow(recipe, tasks, await called);

    const acted = this.act(event);
    let hasActed = false;
    acted.catch(() => {}).finally(() => (hasActed = true));
    const isGone = (task: Task): boolean => task.children.every(({ held }) => !held);
    // Pi first waits for the tool, which may be in the middle of a slow launch. The child's time to stop starts after that.
    await waitFor(() => hasActed || tasks.every(isGone), patience.long("start"));
    await waitFor(() => tasks.every(isGone), patience.toStop);
    // A child that was still starting may get one request out before it is stopped.
    const asked = tasks.map(({ requests }) => Math.max(1, requests.length));
    const ranOn = (task: Task, index: number): boolean => task.requests.length > (asked[index] ?? 0);
    const mayRunOn = tasks.filter((task) => !isGone(task) || !task.startedAt);
    children.isReleased = true;
    await waitFor(() => mayRunOn.every(ranOn), patience.short("start"));
    for (const [index, task] of tasks.entries()) this.stopped.set(task, !ranOn(task, index));
    await acted;
    if (event === "quit") return;

    const ids = await called;
    if (tasks.some(ranOn)) await this.untilTold(recipe, tasks, ids);
    if (event === "new-session" && tasks.some(ranOn) && typeof sessionFile === "string") {
      await session.request({ type: "switch_session", sessionPath: sessionFile }, "resuming a session");
      await this.untilTold(recipe, tasks, ids);
    }
    await session.parent.untilIdle();
  }

  private async act(event: ParentEvent): Promise<unknown> {
    const { session } = this;
    if (event === "abort") return session.parent.abort();
    if (event === "quit") return session.process.quit();
    return event === "reload" ? session.probe("reload", {}, "reloading its packages") : session.newSession();
  }
}
