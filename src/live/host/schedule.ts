// Plays launches, controls, children's turns and the user's acts in a given order.
import type { Wait } from "../../../spec/deadlines.ts";
import type { ControlRecipe, LaunchRecipe, ModeRecipe } from "../../../spec/generated/host-description.ts";
import type {
  ControlUse,
  Move,
  ParentEvent,
  Scheduled,
  UsedControl,
} from "../../../spec/generated/operations.ts";
import { hasSettled } from "../../base/has-settled.ts";
import type { Call, ToolResult } from "../../rig/parent.ts";
import type { PiSession } from "../../rig/pi-session.ts";
import { NotApplicable, NotObservable } from "../../rig/target.ts";
import { childControls } from "../ranking/controls.ts";
import { answersLater, callOf, idIn, isRefusal } from "../ranking/recipes.ts";
import type { Driver } from "./driver.ts";
import type { ScriptedChildren, Task } from "./scripted-children.ts";

/** The parts of a delegation that a schedule uses. */
export interface Stage {
  readonly driver: Driver;
  readonly session: PiSession;
  readonly launch: LaunchRecipe;
  readonly children: ScriptedChildren;
  readonly results: ToolResult[];
  readonly heard: string;
  send(calls: Call[]): Promise<ToolResult[]>;
  makeCalls(recipe: ModeRecipe, tasks: Task[]): Promise<unknown[]>;
  until(isDone: () => unknown, awaited: string, wait: Wait | (() => Wait)): Promise<boolean>;
  untilTold(recipe: ModeRecipe, tasks: Task[], ids: unknown[], isOwed?: boolean): Promise<void>;
  act(event: ParentEvent): Promise<unknown>;
  listChildren(): Promise<void>;
}

interface Progress extends Omit<Scheduled, "result" | "isRefused"> {
  result?: ToolResult;
  /** How many times its child had asked when it was told to stop. */
  askedAtStop?: number;
}

const controls: UsedControl[] = [...childControls, "resume"];

const messageFor = ({ values }: Task): string => `Mind the tides too, as of note-${values.n}.`;
/** A child between two requests holds none either. */
const isGone = (task: Task): boolean => !task.isRunning && task.children.some(({ hasDropped }) => hasDropped);
const wasToldToStop = ({ uses }: Progress): boolean => uses.some(({ control }) => control === "stop");
const stateOf = ({ startedAt, endedAt }: Task): ControlUse["before"] =>
  endedAt ? "ended" : startedAt ? "running" : "queued";

export class Schedule {
  private readonly stage: Stage;
  private readonly recipe: ModeRecipe;
  /** Of each task that has been launched. */
  private readonly progress = new Map<Task, Progress>();
  /** What was begun and not waited for. */
  private readonly begun: Promise<unknown>[] = [];
  /** How many moves had no child to act on, because the host had refused its task. */
  private refusedMoves = 0;
  private isParentFree = (): boolean => true;

  constructor(stage: Stage, recipe: ModeRecipe) {
    this.stage = stage;
    this.recipe = recipe;
  }

  async play(moves: Move[]): Promise<void> {
    const { session, children } = this.stage;
    for (const move of moves) {
      session.process.noteProgress();
      const named = (place?: number): Task[] => children.tasks.filter((_, index) => index === place);
      if (move.launches) await this.launch(move.launches.flatMap(named), move.atOnce);
      for (const task of named(move.cues)) await this.cue(task, move.atOnce);
      for (const task of named(move.wakes)) await this.wake(task);
      for (const control of controls) for (const task of named(move[control])) await this.use(control, task);
      if (move.idles && this.isParentFree()) session.parent.release();
      if (move.user) await this.act(move.user);
    }
    await this.finish();
    const ofControls = moves.filter(({ launches }) => !launches);
    if (this.refusedMoves > 0 && this.refusedMoves === ofControls.length)
      throw new NotApplicable("The host refuses that many children at once, and so has none to control.");
  }

  /** Whether it has left nothing that the next experiment could meet. */
  get isOver(): boolean {
    const isDone = ([task, { askedAtStop, isCutOff, uses }]: [Task, Progress]): boolean =>
      !isCutOff &&
      !task.isRunning &&
      (task.endedAt ?? askedAtStop) !== undefined &&
      uses.every(({ text }) => text !== undefined);
    return this.isParentFree() && [...this.progress].every(isDone);
  }

  /** Undefined for a task that nobody has stopped. */
  hasStopped(task: Task): boolean | undefined {
    const { askedAtStop } = this.progress.get(task) ?? {};
    return askedAtStop === undefined ? undefined : task.requests.length <= askedAtStop;
  }

  seen(task: Task): Scheduled | undefined {
    const progress = this.progress.get(task);
    if (!progress) return undefined;
    const { result, askedAtStop, ...facts } = progress;
    const sent = task.requests.map(({ messages }) => messages.filter(({ role }) => role === "user"));
    return {
      ...facts,
      result: result?.text,
      isRefused: result !== undefined && isRefusal(result, this.stage.launch),
      ended: task.endedAt === undefined ? undefined : task.hasFailed ? "badly" : "well",
      gotMessage: task.requests.some(({ messages }) =>
        messages.some(({ text }) => text.includes(messageFor(task))),
      ),
      wasToldMore:
        askedAtStop !== undefined && (sent.at(-1)?.length ?? 0) > (sent[askedAtStop - 1]?.length ?? 0),
      ranTwice: task.ranTwice,
    };
  }

  /** The parent's model does one thing at a time, and its call may last until a later move ends it. */
  private async asParent(work: Promise<unknown>, isEnough = (): boolean => false): Promise<void> {
    this.begun.push(work);
    this.isParentFree = hasSettled(work);
    await this.stage.until(() => this.isParentFree() || isEnough(), "the call to return", "possible");
  }

  private async launch(named: Task[], atOnce = false): Promise<void> {
    const { stage, recipe, progress } = this;
    const tasks = named.filter((task) => !progress.has(task));
    if (!this.isParentFree() || tasks.length === 0) return;
    for (const task of tasks) progress.set(task, { uses: [] });
    const haveCome = (): boolean => tasks.every(({ startedAt }) => startedAt);
    async function call(): Promise<void> {
      const { length } = stage.results;
      await stage.makeCalls(recipe, tasks);
      // A list of tasks has one result.
      for (const [index, task] of tasks.entries())
        Object.assign(progress.get(task) ?? {}, {
          result: stage.results[length + index] ?? stage.results[length],
        });
    }
    await this.asParent(call(), () => !answersLater(recipe) && haveCome());
    // The others may be in a queue.
    if (!atOnce) await stage.until(haveCome, "a child", "expected");
  }

  private async cue(task: Task, atOnce = false): Promise<void> {
    const { length } = task.requests;
    const wasRunning = task.isRunning;
    task.cue();
    if (!wasRunning || atOnce) return;
    await this.stage.until(() => task.requests.length > length, "what comes of a turn", "refused");
  }

  private async wake(task: Task): Promise<void> {
    const { stage } = this;
    const { parent } = stage.session;
    const progress = this.progress.get(task);
    if (!progress || !task.isRunning || !this.isParentFree()) return;
    parent.release();
    // A host may keep the turn open until its children have ended.
    await stage.until(() => !parent.isBusy, "the end of the parent's turn", "refused");
    const asked = parent.lastRequest;
    task.cue();
    progress.hasWoken = await stage.until(() => parent.lastRequest !== asked, "a turn of the parent", "owed");
    if (progress.hasWoken) return;
    if (stage.launch.controls?.wait)
      throw new NotApplicable("The host does not wake the parent, which can wait for its child instead.");
    const problem = stage.driver.features.get("wait");
    if (problem instanceof NotObservable) throw problem;
  }

  private async use(control: UsedControl, task: Task): Promise<void> {
    const { stage } = this;
    const progress = this.progress.get(task);
    const recipe: ControlRecipe | undefined =
      control === "resume" ? stage.launch.modes?.resumed : stage.launch.controls?.[control];
    if (!recipe || !progress?.result || progress.isCutOff || !this.isParentFree()) return;
    const id = isRefusal(progress.result, stage.launch) ? undefined : idIn(progress.result, recipe);
    if (id === undefined) {
      if (!task.startedAt) this.refusedMoves++;
      return;
    }
    const call = callOf(recipe, { ...task.values, id, task: messageFor(task) });
    const use: ControlUse = { control, call, isError: false, before: stateOf(task), after: stateOf(task) };
    async function make(of: Progress): Promise<void> {
      if (!stage.heard.includes(String(id))) await stage.listChildren();
      of.isIdHidden ||= !stage.heard.includes(String(id));
      use.before = stateOf(task);
      of.uses.push(use);
      const [result] = await stage.send([call]);
      if (!of.isCutOff)
        Object.assign(use, { text: result?.text, isError: result?.isError, after: stateOf(task) });
    }
    await this.asParent(make(progress));
    // A host may keep a message until the child is ready, and needs a moment then.
    if (control === "write" && use.before === "queued")
      await stage.until(() => false, "the child", "possible");
    if (control === "stop" && progress.uses.includes(use) && !task.endedAt)
      await this.untilStopped([task], task.isRunning);
  }

  private async act(event: NonNullable<Move["user"]>): Promise<void> {
    const { stage, progress } = this;
    // Pi changes its session only between a tool's calls.
    if (event !== "abort" && !this.isParentFree()) return;
    const open = [...progress].filter(([task]) => !stage.heard.includes(task.answer));
    for (const [, each] of open) each.isCutOff = true;
    stage.session.parent.release();
    const acted = stage.act(event);
    this.begun.push(acted);
    await stage.until(hasSettled(acted), "the user's act", "owed");
    const waitedFor = open.filter(([task, { askedAtStop }]) => !task.endedAt && askedAtStop === undefined);
    if (event === "abort")
      await this.untilStopped(
        waitedFor.map(([task]) => task),
        !answersLater(this.recipe),
      );
    // What an abort has left running owes nothing once its session has gone.
    else for (const [, each] of open) if (!wasToldToStop(each)) each.askedAtStop = undefined;
    for (const call of event === "abort" ? [] : (stage.launch.before ?? []))
      await this.asParent(stage.send([callOf(call, {})]));
  }

  /** A host that is asked to stop a child may take its time. One that was still starting may get a request out. */
  private async untilStopped(tasks: Task[], isOwed: boolean): Promise<void> {
    await this.stage.until(
      () => tasks.every(isGone),
      "the child to stop",
      this.isParentFree() && !isOwed ? "expected" : "owed",
    );
    for (const task of tasks)
      Object.assign(this.progress.get(task) ?? {}, { askedAtStop: Math.max(1, task.requests.length) });
  }

  private async finish(): Promise<void> {
    const { stage, recipe, progress } = this;
    const { parent } = stage.session;
    stage.children.release();
    const accepted = [...progress].filter(([, { result }]) => !result || !isRefusal(result, stage.launch));
    const mayEnd = accepted.filter(([, each]) => !wasToldToStop(each));
    await stage.until(() => mayEnd.every(([task]) => task.endedAt || isGone(task)), "a child", "expected");
    await this.untilParentFree();

    const answered = mayEnd.flatMap(([task]) => (this.isOwed(task) ? task : []));
    await stage.untilTold(
      recipe,
      answered,
      answered.map((task) => this.idOf(task, recipe)),
    );
    // A host may come upon a stopped child only at its next poll.
    const hasStops = [...progress.values()].some(({ askedAtStop }) => askedAtStop !== undefined);
    if (answered.length < progress.size)
      await stage.until(() => false, "anything more", hasStops ? "afterStop" : "possible");
    // Where an answer must be fetched, so must the news of a failure or a stop.
    for (const [task, { isCutOff }] of accepted) {
      if (!recipe.collect || isCutOff || answered.includes(task)) continue;
      await this.asParent(stage.send([callOf(recipe.collect, { id: this.idOf(task, recipe) })]));
      await this.untilParentFree();
    }
    await parent.listenOnce();
  }

  private isOwed(task: Task): boolean {
    return task.isAnswered && (!this.progress.get(task)?.isCutOff || this.hasStopped(task) === false);
  }

  private idOf(task: Task, by: Pick<ModeRecipe, "idAt" | "idPattern">): unknown {
    const { result } = this.progress.get(task) ?? {};
    return result && idIn(result, by);
  }

  private async untilParentFree(): Promise<void> {
    const { stage, progress } = this;
    const { parent } = stage.session;
    if (!(await stage.until(() => this.isParentFree(), "the call to return", "owed"))) {
      // What an abort makes of a call that hangs is not the host's own word.
      const hanging = [...progress.values()].flatMap(({ uses }) =>
        uses.filter(({ text }) => text === undefined),
      );
      await parent.abort();
      await Promise.all(this.begun);
      for (const use of hanging) use.text = undefined;
    }
    await Promise.all(this.begun);
    parent.release();
  }

  /** An answer that the parent can still ask for is not lost. */
  async fetchMissing(): Promise<void> {
    const { stage, progress } = this;
    for (const task of progress.keys())
      for (const recipe of [stage.launch.controls?.inspect, stage.launch.controls?.wait])
        if (recipe && this.isOwed(task) && !stage.heard.includes(task.answer))
          await stage.send([callOf(recipe, { id: this.idOf(task, recipe) })]);
  }
}

const claims: Partial<Record<UsedControl, RegExp>> = {
  stop: /\b(stopp(ed|ing)|cancel+(ed|ing|ation)|kill(ed|ing)|abort(ed|ing)|interrupt(ed|ing)|terminat(ed|ing))\b|\b(stop|cancel|abort|interrupt|kill) (was |has been )?requested\b/i,
  write: /\b(sent|queued|delivered|steer(ed|ing)|accepted|forwarded)\b/i,
};

const denies =
  /\b(no|not|nothing|cannot|\w+n't|0 \w+s|unknown|invalid|unable|already|failed|error|only|missing|require[ds]?)\b/i;

/** Whether the host has said that it did what the parent asked. A refusal may be plain text. */
export function replyTo({ control, text = "", isError }: ControlUse): "accepted" | "refused" | "unclear" {
  const [claimAt, denialAt] = [text.search(claims[control] ?? /(?!)/), text.search(denies)];
  if (isError || (denialAt >= 0 && (claimAt < 0 || denialAt < claimAt))) return "refused";
  return claimAt >= 0 && denialAt < 0 ? "accepted" : "unclear";
}
