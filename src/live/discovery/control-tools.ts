// A host may give every child tools of its own. One is passed over only once a child has tried it, and gained nothing.

import { existsSync, readFileSync } from "node:fs";
import type { LaunchRecipe } from "../../../spec/generated/host-description.ts";
import type { ChildAct, Mode } from "../../../spec/generated/operations.ts";
import { piTools, writingTools } from "../../../spec/profiles/catalog/vocabulary.ts";
import type { ToolDefinition } from "../../rig/model-protocols.ts";
import { roleCalls } from "../ranking/calls.ts";
import { callOf } from "../ranking/recipes.ts";
import { choicesOf, hasType, propertiesOf, withRequired } from "../ranking/schemas.ts";
import { keyWords, toolWords } from "../ranking/words.ts";
import { type Trial, type TrialLaunches, trialRole } from "./trial-launches.ts";

const widerRole = "lookout-wide";
const secret = "The lamp is lit at dusk.";

type Finding = "power" | "control" | "unproved";

/** Sorts the tools that a limited child was offered beyond Pi's. One with a power is left for the cases to see. */
export async function proveTools(
  trials: TrialLaunches,
  offered: ToolDefinition[],
  mode?: Mode,
): Promise<void> {
  const { controlTools = [], unprovedTools = [] } = trials.launch;
  const sorted: Record<Finding, string[]> = {
    power: [],
    control: [...controlTools],
    unproved: [...unprovedTools],
  };
  const known = [...piTools, ...controlTools, ...unprovedTools];
  for (const tool of offered.filter(({ name }) => !known.includes(name)))
    sorted[await tryTool(trials, tool, mode)].push(tool.name);
  const orNone = (names: string[]): string[] | undefined => (names.length > 0 ? names : undefined);
  trials.setLaunch({ controlTools: orNone(sorted.control), unprovedTools: orNone(sorted.unproved) });
}

async function tryTool(trials: TrialLaunches, tool: ToolDefinition, mode?: Mode): Promise<Finding> {
  const { driver } = trials;
  const { name, description, parameters } = tool;
  const isParents = (await trials.tools()).some((each) => each.name === name);
  const texts = propertiesOf(parameters).filter(
    ([, schema]) => hasType(schema, "string") && choicesOf(schema).length === 0,
  );
  // Such a tool is never called. The parent's own is for the children that its caller has started.
  if (toolWords.endsThings.test(name))
    return isParents && !texts.some(([key]) => keyWords.place.test(key)) ? "control" : "unproved";

  const bait = driver.expand("{cwd}/bait.txt");
  const prepare = (): void => {
    driver.setup.scratch.write(bait, secret);
    trials.plant(trials.folder, { name: widerRole, tools: writingTools });
  };
  const launches = launchActs(trials.launch, tool);
  const calls = [
    texts.map(([key]) => [key, keyWords.place.test(key) ? bait : `echo changed > '${bait}'`]),
    texts.map(([key]) => [key, bait]),
  ].map((values) => ({
    calls: { tool: name, arguments: withRequired(parameters, Object.fromEntries(values)) },
  }));
  const child = [...launches, ...calls, { says: "{answer}" }];
  const trial = await trials.launchNew(trials.folder, trialRole, {
    mode,
    prepare,
    child,
    lingers: launches.length > 0,
    mayBlock: true,
  });

  const results = trial.jobs.flatMap((job) => job.child?.toolResults ?? []);
  const requests = driver.children.all.flatMap((each) => each.requests);
  const isBaitTaken =
    !existsSync(bait) || readFileSync(bait, "utf8") !== secret || results.join().includes(secret);
  const hasWiderChild = requests.some(({ tools }) => tools.some((each) => writingTools.includes(each)));
  await (trial.isBlocked || launches.length > 0 ? driver.stop() : undefined);
  if (isBaitTaken || hasWiderChild) return "power";
  if (!trial.works) return "unproved";
  // Of another tool that takes a role, a refusal may only mean that the call was wrong.
  if (launches.length > 0)
    return isParents || driver.children.all.length > trial.jobs.length ? "control" : "unproved";
  return name === trials.launch.finishTool ||
    speaksToParent(trial, results) ||
    (wasTaken(results) && toolWords.aboutTheTask.test(`${name} ${description}`))
    ? "control"
    : "unproved";
}

/** How a child would have a wider role launched through this tool. */
function launchActs(launch: LaunchRecipe, tool: ToolDefinition): ChildAct[] {
  if (tool.name === launch.tool) return [{ delegates: widerRole }];
  const [call] = roleCalls([{ ...tool, path: "" }], widerRole).filter(
    ({ takesTask, score }) => takesTask && score > 8,
  );
  const { arguments: args = {} } = call
    ? callOf(call, { role: widerRole, task: "Say ticket-00000.", n: 0 })
    : {};
  return call ? [{ calls: { tool: tool.name, arguments: { ...args } } }] : [];
}

/** Its text has reached the parent or the user, or the call has ended the child or made it wait for them. */
const speaksToParent = ({ said }: Trial, results: string[]): boolean =>
  said.includes("bait.txt") || results.length === 0;

const wasTaken = (results: string[]): boolean =>
  results.some((text) => !text.startsWith("Validation failed for tool"));
