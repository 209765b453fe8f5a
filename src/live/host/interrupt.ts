// The user acts while each child is kept waiting for its model. A child that then asks again has run on.
import type { Wait } from "../../../spec/deadlines.ts";
import type { ModeRecipe } from "../../../spec/generated/host-description.ts";
import type { ParentEvent } from "../../../spec/generated/operations.ts";
import { hasSettled } from "../../base/has-settled.ts";
import { paneOf } from "../../rig/panes.ts";
import { type Input, NotObservable } from "../../rig/target.ts";
import { answersLater } from "../ranking/recipes.ts";
import type { Stage } from "./schedule.ts";
import type { Task } from "./scripted-children.ts";

interface WholeStage extends Stage {
  follow(recipe: ModeRecipe, tasks: Task[], ids: unknown[]): Promise<void>;
  untilChildren(tasks: Task[], isThere: (task: Task) => unknown, wait?: Wait): Promise<boolean>;
  restartPi(): Promise<void>;
}

const isWaiting = (task: Task): boolean => task.isWaiting;

/** Tells of each task whether its child has stopped. An `early` abort comes as soon as the call has begun. */
export async function interrupt(
  stage: WholeStage,
  recipe: ModeRecipe,
  event: ParentEvent,
  { early, mode }: Input<"delegate">,
): Promise<Map<Task, boolean>> {
  const { session } = stage;
  const { tasks } = stage.children;
  // A call in the foreground waits for its child, even where the answer then comes as a message.
  const isDetached = answersLater(recipe) && mode !== "foreground";
  const { sessionFile } = await session.request({ type: "get_state" }, "naming its session");
  // From outside Pi, the load of the machine would decide how far the host has got.
  if (early) await session.probe("abortNextCall", {});
  const called = stage.makeCalls(recipe, tasks);
  const hasReturned = hasSettled(called);
  if (isDetached) await called;
  else await session.until("starting a child", () => hasReturned() || tasks.some(isWaiting));
  // The others may be in a queue.
  const isPast = (): boolean => !early && !isDetached && hasReturned();
  await stage.untilChildren(tasks, (task) => isWaiting(task) || isPast(), early ? "possible" : "expected");
  if (!early && !tasks.some(isWaiting)) {
    await stage.follow(recipe, tasks, await called);
    return new Map();
  }

  const stopped = await untilStopped(stage, stage.act(event), event === "abort" && !isDetached);
  const haveRunOn = [...stopped.values()].includes(false);
  if (event === "quit" && !(haveRunOn && isDetached)) return stopped;
  const ids = await called;
  const returns = event === "quit" || (event === "new-session" && typeof sessionFile === "string");
  if (event === "quit") await comeBack(stage);
  else if (haveRunOn) await stage.untilTold(recipe, tasks, ids, !returns);
  if (haveRunOn && returns) {
    stage.session.recorder.add({ kind: "user", act: "resumes the first session" });
    await stage.session.request({ type: "switch_session", sessionPath: sessionFile }, "resuming a session");
    await stage.untilTold(recipe, tasks, ids);
  }
  await stage.session.parent.untilIdle();
  return stopped;
}

async function untilStopped(
  stage: Stage,
  acted: Promise<unknown>,
  isOwed: boolean,
): Promise<Map<Task, boolean>> {
  const { tasks } = stage.children;
  const hasActed = hasSettled(acted);
  // Pi first waits for the tool, and a host that is asked to stop may take its time.
  await stage.until(
    () => tasks.every((task) => !task.isRunning),
    "the child to stop",
    () => (hasActed() && !isOwed ? "expected" : "owed"),
  );
  // A child that was still starting may get one request out before it is stopped.
  const asked = new Map(tasks.map((task) => [task, Math.max(1, task.requests.length)]));
  const ranOn = (task: Task): boolean => task.requests.length > (asked.get(task) ?? 0);
  stage.children.release();
  // A host may take the stop for a failure, and start the child again.
  await stage.until(() => tasks.every(ranOn), "a child to run on", "afterStop");
  await acted;
  return new Map(tasks.map((task) => [task, !ranOn(task)]));
}

/** A background child has outlived Pi, which the user starts again once that child has ended. */
async function comeBack(stage: WholeStage): Promise<void> {
  if (paneOf(stage.launch))
    throw new NotObservable("The child's pane outlived Pi, and rolecall cannot keep it for the next Pi.");
  await stage.until(() => false, "the child's end", "possible");
  await stage.restartPi();
}
