import which from "which";
import type { TaskRecipe } from "../../../../../spec/generated/host-description.ts";
import type { SeenWorkflowResult, TaskActivity } from "../../../../../spec/generated/operations.ts";
import type { JsonObject } from "../../../../base/json.ts";
import { atPointer } from "../../../../base/json-pointer.ts";
import type { Children } from "../../../../rig/children.ts";
import { textOf } from "../../../../rig/message-text.ts";
import type { PiSession } from "../../../../rig/pi-session.ts";
import { type Input, NotObservable, type Output } from "../../../../rig/target.ts";
import type { Driver } from "../../../host/driver.ts";
import { LiveWorkers } from "./live-workers.ts";

const cases = new WeakMap<Driver, TaskCase>();

export function recipeOf<Key extends keyof TaskRecipe>(
  driver: Driver,
  key: Key,
): NonNullable<TaskRecipe[Key]> {
  const part = driver.host.tasks?.[key];
  if (!part) throw new NotObservable(`The description of ${driver.host.name} has no "tasks.${key}".`);
  return part;
}

/** The current case's workflows. Each case gets a new session, and a new Pi if the last left work running. */
export async function taskCaseOf(driver: Driver): Promise<TaskCase> {
  recipeOf(driver, "tool");
  const missing = driver.host.tasks?.needsPrograms?.find((name) => !which.sync(name, { nothrow: true }));
  if (missing) throw new NotObservable(`${driver.host.name} needs ${missing}, which is not on PATH.`);
  const last = cases.get(driver);
  if (last?.isCurrent) return last;
  last?.detach();
  if (last?.hasUnfinishedWork && last.session.process.isRunning) await driver.stop();
  const wasRunning = last?.session.process.isRunning ?? true;
  const next = new TaskCase(driver, await (wasRunning ? driver.newSession() : driver.session()));
  cases.set(driver, next);
  return next;
}

export class TaskCase {
  readonly session: PiSession;
  readonly workers: LiveWorkers;
  private readonly children: Children;
  private readonly driver: Driver;
  private readonly results: SeenWorkflowResult[] = [];
  private readonly since = Date.now();
  private workflows = 0;
  private isStopping = false;

  constructor(driver: Driver, session: PiSession) {
    this.driver = driver;
    this.session = session;
    this.children = driver.children;
    this.workers = new LiveWorkers(this.children);
    session.on("record", this.observe);
  }

  /** The start of a case brings new children. */
  get isCurrent(): boolean {
    return this.driver.children === this.children && this.session.process.isRunning;
  }

  get hasUnfinishedWork(): boolean {
    return this.results.length < this.workflows;
  }

  detach(): void {
    this.session.off("record", this.observe);
  }

  async delegate(request: object): Promise<Output<"delegateTask">> {
    const tool = recipeOf(this.driver, "tool");
    const { isError, text } = await this.session.parent.call(tool, request);
    if (!isError) this.workflows++;
    // A worker in a pane may stay after its answer, and they would pile up.
    if (!isError && this.driver.host.launch?.standIn) this.driver.restartAfterCase();
    return { accepted: !isError, said: text };
  }

  noteAction(action: Input<"useMenu">["action"], time: number): void {
    if (action === "inspect") {
      this.workflows++;
    } else {
      this.isStopping = true;
      this.workers.stopAskedAt = time;
    }
  }

  /** Waits for what is asked, or until it is plain that it will not come. */
  async watch({ running = [], only, results = 0, timesOut }: Input<"watchTasks">): Promise<TaskActivity> {
    const { workers } = this;
    const tasks = (): string[] => workers.seen.filter((each) => each.running).map(({ task }) => task);
    const isAsked = (task: string): boolean => running.some((marker) => task.includes(marker));
    const workersAtFirst = workers.seen.length;
    const isOver = (): boolean => {
      if (this.session.parent.isBusy) return false;
      if (only && this.isStopping && !tasks().every(isAsked)) return false;
      if (!this.hasUnfinishedWork) return true;
      if (this.results.length < results) return !timesOut && workers.seen.length > workersAtFirst;
      return running.every((marker) => tasks().some((task) => task.includes(marker)));
    };
    const awaited =
      results > 0 ? `result ${results}` : `exactly these workers: ${running.join(", ") || "none"}`;
    const { session, since } = this;
    const isEnded = (): boolean => !session.process.isRunning;
    await session.untilOrQuiet(() => isOver() || isEnded(), { for: awaited, wait: "owed", since });
    if (isEnded()) throw session.process.failure;
    return { workers: workers.seen, peak: workers.peak, results: [...this.results] };
  }

  private readonly observe = ({ type, message }: JsonObject): void => {
    const { resultType, outcomeAt, entriesAt } = this.driver.host.tasks ?? {};
    if (type === "message_end" && atPointer(message, "/customType") === resultType) {
      const entries = entriesAt && atPointer(message, entriesAt);
      this.results.push({
        text: textOf(atPointer(message, "/content")),
        outcome: outcomeAt && atPointer(message, outcomeAt),
        statuses: Array.isArray(entries) ? entries.map((entry) => atPointer(entry, "/status")) : undefined,
      } as SeenWorkflowResult);
    }
  };
}
