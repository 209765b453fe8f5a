// How a child finishes, and by which way its answer reaches the parent.

import type { LaunchRecipe, ModeRecipe } from "../../../spec/generated/host-description.ts";
import { piTools } from "../../../spec/profiles/catalog/vocabulary.ts";
import { type JsonObject, parseObject } from "../../base/json.ts";
import type { ToolDefinition } from "../../rig/model-protocols.ts";
import { idCalls, idPlaces, isHarmless } from "../ranking/calls.ts";
import { choicesOf, hasType, propertiesOf, requiredOf, withRequired } from "../ranking/schemas.ts";
import { keyWords, toolWords } from "../ranking/words.ts";
import type { Trial, TrialLaunches } from "./trial-launches.ts";

/** A child may have to call a tool of the host's in order to end. */
export function learnFromChild(
  trials: TrialLaunches,
  offered: ToolDefinition[],
  given?: Partial<LaunchRecipe>,
): void {
  const finish = offered.find(({ name }) => !piTools.includes(name) && toolWords.finishes.test(name));
  trials.setLaunch({ ...(finish && !trials.launch.finishTool && finishBy(finish)), ...given });
}

/** The JSON objects that a child is shown as the form of its answer, with `{answer}` in the field for it. */
export function answerFormats(instructions: string): JsonObject[] {
  const shown = instructions.match(/\{\s*"(?:[^{}]|\{[^{}]*\})*\}/g) ?? [];
  return shown.slice(-2).flatMap((text) => {
    const example = parseObject(text) ?? {};
    const key = Object.keys(example).find(
      (each) => keyWords.answer.test(each) && typeof example[each] === "string",
    );
    return key ? [{ ...example, [key]: "{answer}" }] : [];
  });
}

export function finishBy({
  name,
  parameters,
}: ToolDefinition): Pick<LaunchRecipe, "finishTool" | "finishArguments"> {
  const texts = propertiesOf(parameters).filter(
    ([, schema]) => hasType(schema, "string") && choicesOf(schema).length === 0,
  );
  const [key] =
    texts.find(([each]) => keyWords.answer.test(each)) ??
    texts.find(([each]) => requiredOf(parameters).includes(each)) ??
    [];
  const args = withRequired(parameters, key ? { [key]: "{answer}" } : {}, keyWords.endedWell);
  return { finishTool: name, finishArguments: Object.keys(args).length > 0 ? args : undefined };
}

/**
 * The recipe with the way in which its answer came, or could be fetched.
 * `retry` launches once more by a changed recipe.
 */
export async function withAnswerRoute<Recipe extends ModeRecipe>(
  trials: TrialLaunches,
  recipe: Recipe,
  trial: Trial,
  retry: (recipe: Recipe, expectsAnswer?: boolean) => Promise<Trial>,
): Promise<Recipe> {
  const { result, jobs, hasAnswer, hasAnswerInFile, hasWaited } = trial;
  if (hasAnswerInFile) trials.setLaunch({ answerInFile: true });
  const isInResult = trial.told.some(({ text, tool }) => tool && text.includes(jobs.at(-1)?.answer ?? ""));
  if (isInResult || (hasWaited && hasAnswerInFile)) return { ...recipe, result: "tool" };
  if (hasAnswer || hasAnswerInFile) return { ...recipe, result: "message" };

  async function brings(changed: Recipe, expectsAnswer?: boolean): Promise<boolean> {
    const again = await retry(changed, expectsAnswer);
    return again.hasAnswer || (again.hasAnswerInFile && trials.launch.answerInFile === true);
  }
  const tools = await trials.tools();
  const fetchers = idCalls(tools, toolWords.collects, false);
  const rank = (call: object): number => Number(/status/i.test(JSON.stringify(call)));
  for (const { idKey, ...collect } of fetchers.sort((left, right) => rank(left) - rank(right)).slice(0, 3)) {
    const places = recipe.idAt || recipe.idPattern ? [{}] : idPlaces(result ?? { text: "" }, idKey);
    for (const place of places.slice(0, 2)) {
      const fetching = { ...recipe, ...place, collect, result: "message" };
      if (await brings(fetching)) return fetching;
    }
  }
  if (hasWaited) return { ...recipe, result: "tool" };
  const later = { ...recipe, result: "message" };
  if (await brings(later, true)) return later;
  const bare = tools.filter(
    (tool) => isHarmless(tool) && tool.name !== recipe.tool && requiredOf(tool.parameters).length === 0,
  );
  for (const { name } of bare.slice(0, 3)) {
    const fetching = { ...later, collect: { tool: name } };
    if (await brings(fetching)) return fetching;
  }
  // The answer is lost only where no call is left that rolecall may have made wrongly, or failed to make.
  const { multiplexer, standIn } = trials.launch;
  const hasOwnTools = trial.offered.some(({ name }) => !piTools.includes(name));
  const mayHaveWay = multiplexer || standIn || hasOwnTools || idCalls(tools, /./, false).length > 0;
  return mayHaveWay ? { ...recipe, result: "unknown" } : later;
}
