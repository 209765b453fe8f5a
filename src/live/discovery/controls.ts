// What the parent can do to a child, and what its call can ask for. A control counts once a launch has shown it.
import type { ControlRecipe, Controls } from "../../../spec/generated/host-description.ts";
import type { CallControl, ChildAct, SeenJob } from "../../../spec/generated/operations.ts";
import { NotApplicable, NotObservable } from "../../rig/target.ts";
import { replyTo } from "../host/schedule.ts";
import {
  type ChildControl,
  callControlCalls,
  childControlCalls,
  isCallControl,
  visibleIdPlaces,
} from "../ranking/controls.ts";
import { idIn } from "../ranking/recipes.ts";
import { propertiesOf } from "../ranking/schemas.ts";
import { keyWords, toolWords } from "../ranking/words.ts";
import { listCalls } from "./modes.ts";
import { unique } from "./role-styles.ts";
import { trialRole as role, type Trial, type TrialLaunches } from "./trial-launches.ts";

const maxCandidates = 3;

const child: ChildAct[] = [{ calls: { tool: "ls", arguments: {} } }, { says: "{answer}" }];

/** A model and a level that the trial's role and parent do not have, and a tool that the role does. */
const trialValues: Partial<Record<CallControl, string>> = {
  callModel: "other",
  callThinking: "high",
  callTools: "ls",
};

export async function findControl(trials: TrialLaunches, control: keyof Controls): Promise<void> {
  const { controls } = trials.launch;
  const use = (recipe: ControlRecipe): void =>
    trials.setLaunch({ controls: { ...controls, [control]: recipe } });
  const candidates = await (isCallControl(control)
    ? callsThatAsk(trials, control)
    : callsById(trials, control));
  const schemas = JSON.stringify(await trials.offeredTools());
  let claimed: ControlRecipe | undefined;
  let refusal: string | undefined;
  for (const candidate of unique(candidates).slice(0, maxCandidates)) {
    use(candidate);
    const { shown, said } = await (isCallControl(control)
      ? tryAsking(trials, control)
      : tryById(trials, control));
    if (shown === "effect") return;
    if (shown === "claim") claimed ??= candidate;
    // Where the host names no such action, a refusal only shows that the guess was wrong.
    if (schemas.includes(String(candidate.arguments.action ?? "")))
      refusal ??= `${candidate.tool} ${JSON.stringify(candidate.arguments)} was answered: ${said.slice(0, 200)}`;
  }
  // A host that takes the call and does nothing is for the cases to judge.
  if (claimed) return use(claimed);
  trials.setLaunch({ controls });
  if (!refusal) throw new NotApplicable(`The host's schemas show no control "${control}".`);
  throw new NotObservable(
    `rolecall could not drive the control "${control}". ${trials.driver.setup.scratch.abbreviate(refusal)}`,
  );
}

interface Tried {
  shown?: "effect" | "claim";
  said: string;
}

async function callsThatAsk(trials: TrialLaunches, control: CallControl): Promise<ControlRecipe[]> {
  const { tool, arguments: args } = trials.launch;
  const tools = await trials.offeredTools();
  const own = tools.find(({ name }) => name === tool);
  if (!own) return [];
  const plain = { tool, arguments: args };
  // A host may give checkouts only to the tasks of a list.
  const needsList =
    control === "checkout" &&
    propertiesOf(own.parameters).some(
      ([key, { description }]) => keyWords.checkout.test(key) && toolWords.parallel.test(String(description)),
    );
  const calls = needsList ? listCalls(tools, plain, own, "parallel").slice(0, 1) : [plain];
  return calls.flatMap((call) => callControlCalls(call, own, control));
}

/** A model may be spelt in several ways. What the other parameters do is for the cases to show. */
async function tryAsking(trials: TrialLaunches, control: CallControl): Promise<Tried> {
  const value = trialValues[control];
  if (!value) return { shown: "effect", said: "" };
  const { jobs, said } = await trials.launchNew(trials.folder, role, { asks: { control, value } });
  const seen = jobs[0]?.child;
  return { shown: seen && ([seen.model, seen.thinking].includes(value) ? "effect" : "claim"), said };
}

async function callsById(trials: TrialLaunches, control: ChildControl): Promise<ControlRecipe[]> {
  const calls = childControlCalls(await trials.offeredTools(), control);
  if (calls.length === 0) return [];
  const { result = { text: "" } } = await trials.inBackground();
  const known = Object.values(trials.launch.controls ?? {}).map((recipe) => idIn(result, recipe));
  const ranked = calls.map(({ idKey, ...call }) =>
    visibleIdPlaces(result, idKey, control === "stop")
      .map((place) => ({ ...call, ...place }))
      .sort(
        (left, right) =>
          Number(known.includes(idIn(result, right))) - Number(known.includes(idIn(result, left))),
      ),
  );
  if (ranked.flat().length === 0)
    throw new NotObservable(`rolecall saw no id for ${calls[0]?.tool} in the result of a launch.`);
  // Each call with the likeliest id, before any with another.
  return [...ranked.flatMap((each) => each.slice(0, 1)), ...ranked.flatMap((each) => each.slice(1))];
}

async function tryById(trials: TrialLaunches, control: ChildControl): Promise<Tried> {
  const schedule = [{ launches: [0] }, { [control]: 0 }];
  const trial = await trials.launchNew(trials.folder, role, { mode: "background", child, schedule });
  const [job] = trial.jobs;
  const [use] = job?.scheduled?.uses ?? [];
  if (!job?.child || !use) return { said: trial.said };
  return {
    shown: hasEffect(control, job, trial) ? "effect" : replyTo(use) === "accepted" ? "claim" : undefined,
    said: use.text ?? "",
  };
}

function hasEffect(control: ChildControl, { stopped, scheduled }: SeenJob, { failure }: Trial): boolean {
  const { text = "", isError, after } = scheduled?.uses[0] ?? {};
  if (control === "stop") return stopped === true && !failure;
  if (control === "write") return scheduled?.gotMessage === true;
  if (control === "wait") return !isError && text !== "" && after === "ended";
  return (
    !isError &&
    after === "running" &&
    /\b(running|working|active|busy|progress|started|starting)\b/i.test(text)
  );
}
