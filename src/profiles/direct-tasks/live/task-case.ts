import { once } from "node:events";
import type { TaskRecipe } from "../../../../spec/generated/host-description.ts";
import type { SeenWorkflowResult, TaskActivity } from "../../../../spec/generated/operations.ts";
import type { LiveHost } from "../../../host/live-host.ts";
import type { JsonObject } from "../../../json.ts";
import { atPointer } from "../../../json-pointer.ts";
import { callTool } from "../../../pi/calls/call-tool.ts";
import { textOf } from "../../../pi/message-text.ts";
import type { PiSession } from "../../../pi/pi-session.ts";
import { type Input, NotObservable, type Output } from "../../../pi/target.ts";
import { LiveWorkers } from "./live-workers.ts";

const cases = new WeakMap<LiveHost, TaskCase>();

export function recipeOf<Key extends keyof TaskRecipe>(
  live: LiveHost,
  key: Key,
): NonNullable<TaskRecipe[Key]> {
  const part = live.host.tasks?.[key];
  if (!part) throw new NotObservable(`The description of ${live.host.name} has no "tasks.${key}".`);
  return part;
}

/** The current case's workflows. Each case gets a new session, and a new Pi if the last left work running. */
export async function taskCaseOf(live: LiveHost): Promise<TaskCase> {
  recipeOf(live, "tool");
  const last = cases.get(live);
  if (last?.isCurrent) return last;
  last?.detach();
  if (last?.hasUnfinishedWork && last.session.process.isRunning) await live.stop();
  const wasRunning = last?.session.process.isRunning ?? true;
  const session = await live.session();
  if (wasRunning) await session.newSession();
  const next = new TaskCase(live, session);
  cases.set(live, next);
  return next;
}

export class TaskCase {
  readonly session: PiSession;
  readonly workers = new LiveWorkers();
  private readonly live: LiveHost;
  private readonly results: SeenWorkflowResult[] = [];
  private workflows = 0;
  private isStopping = false;
  private isParentBusy = false;

  constructor(live: LiveHost, session: PiSession) {
    this.live = live;
    this.session = session;
    live.setup.model.onChild = this.workers.receive;
    session.on("record", this.observe);
  }

  /** The start of a case takes the model's scripts away. */
  get isCurrent(): boolean {
    return this.live.setup.model.onChild === this.workers.receive && this.session.process.isRunning;
  }

  get hasUnfinishedWork(): boolean {
    return this.results.length < this.workflows;
  }

  detach(): void {
    this.session.off("record", this.observe);
  }

  async delegate(request: object): Promise<Output<"delegateTask">> {
    const tool = recipeOf(this.live, "tool");
    const { isError, text } = await callTool(this.session, this.live.setup.model, tool, request);
    if (!isError) this.workflows++;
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
      if (this.isParentBusy) return false;
      if (only && this.isStopping && !tasks().every(isAsked)) return false;
      if (!this.hasUnfinishedWork) return true;
      if (this.results.length < results) return !timesOut && workers.seen.length > workersAtFirst;
      return running.every((marker) => tasks().some((task) => task.includes(marker)));
    };
    const waiting = async (): Promise<void> => {
      while (!isOver()) await once(workers, "change");
    };
    const awaited =
      results > 0 ? `result ${results}` : `exactly these workers: ${running.join(", ") || "none"}`;
    await this.session.process.within(`waiting for ${awaited}`, waiting());
    return { workers: workers.seen, peak: workers.peak, results: [...this.results] };
  }

  private readonly observe = ({ type, message }: JsonObject): void => {
    const { resultType, outcomeAt, entriesAt } = this.live.host.tasks ?? {};
    if (type === "agent_start" || type === "agent_settled") this.isParentBusy = type === "agent_start";
    if (type === "message_end" && atPointer(message, "/customType") === resultType) {
      const entries = entriesAt && atPointer(message, entriesAt);
      this.results.push({
        text: textOf(atPointer(message, "/content")),
        outcome: outcomeAt && atPointer(message, outcomeAt),
        statuses: Array.isArray(entries) ? entries.map((entry) => atPointer(entry, "/status")) : undefined,
      } as SeenWorkflowResult);
    }
    this.workers.emit("change");
  };
}
