// The recipe by which a case's delegation is launched.
import { isDeepStrictEqual } from "node:util";
import type { LaunchRecipe, ModeRecipe } from "../../../spec/generated/host-description.ts";
import type { JsonObject } from "../../base/json.ts";
import type { ToolInPi } from "../../rig/inside/probe-protocol.ts";
import { type Input, NotApplicable, NotObservable } from "../../rig/target.ts";
import { leastTurns } from "../ranking/controls.ts";
import { recipeFor } from "../ranking/recipes.ts";
import { choicesOf, hasType, propertiesOf } from "../ranking/schemas.ts";

export function callRecipe(launch: LaunchRecipe, input: Input<"delegate">): ModeRecipe {
  const { mode, asks, schedule, inBackground } = input;
  if (asks) {
    const call = launch.controls?.[asks.control];
    if (!call) throw new NotObservable(`No call with the control "${asks.control}" is known.`);
    if (asks.control === "turnBudget" && launch.finishTool && input.jobs[0]?.child?.length === leastTurns)
      throw new NotApplicable("A child of this host needs a further turn to hand in its answer.");
    return { ...launch, ...call };
  }
  const recipe = (schedule && !mode && recipeFor(launch, "background")) || recipeFor(launch, mode);
  if (!recipe) throw new NotObservable(`No way to launch in the mode "${mode}" is known.`);
  return inBackground ? withBackgroundSwitch(recipe, launch) : recipe;
}

function withBackgroundSwitch(recipe: ModeRecipe, launch: LaunchRecipe): ModeRecipe {
  const { background } = launch.modes ?? {};
  const switches = Object.entries(background?.arguments ?? {}).filter(
    ([key, value]) => !isDeepStrictEqual(value, launch.arguments[key]),
  );
  if (background?.tool !== recipe.tool || switches.some(([, value]) => typeof value === "object"))
    throw new NotApplicable("The call that takes a list of tasks has no switch for the background.");
  return { ...background, arguments: { ...recipe.arguments, ...Object.fromEntries(switches) } };
}

/** Some models give every parameter, and leave empty those that they do not need. */
export function withEmptyParameters(recipe: ModeRecipe, tools: ToolInPi[]): ModeRecipe {
  const empty = propertiesOf(tools.find(({ name }) => name === recipe.tool)?.parameters).flatMap(
    ([key, schema]) => (key in recipe.arguments ? [] : emptyValuesOf(schema).map((value) => [key, value])),
  );
  if (empty.length === 0) throw new NotApplicable("The call has no further parameter that may be empty.");
  return { ...recipe, arguments: { ...Object.fromEntries(empty), ...recipe.arguments } };
}

function emptyValuesOf(schema: JsonObject): unknown[] {
  const isBound = /"(minLength|minItems|pattern|format)"/.test(JSON.stringify({ ...schema, items: {} }));
  if (isBound || choicesOf(schema).length > 0) return [];
  return hasType(schema, "string") ? [""] : hasType(schema, "array") ? [[]] : [];
}
