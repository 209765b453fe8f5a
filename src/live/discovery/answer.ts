// How a child finishes, and by which way its answer reaches the parent.
import type { LaunchRecipe, ModeRecipe } from "../../../spec/generated/host-description.ts";
import { piTools } from "../../../spec/profiles/catalog/vocabulary.ts";
import { type JsonObject, parseObject } from "../../base/json.ts";
import type { ToolDefinition } from "../../rig/model-protocols.ts";
import { idCalls, idPlaces } from "../ranking/calls.ts";
import { choicesOf, hasType, propertiesOf, requiredOf, withRequired } from "../ranking/schemas.ts";
import type { Trial, TrialLaunches } from "./trial-launches.ts";

const finishing = /done|finish|complete|submit|final|yield|respond|return|signal/i;

/** What the host gives a child beyond its role's plain limit is the host's own. */
export function learnFromChild(
  trials: TrialLaunches,
  offered: ToolDefinition[],
  given?: Partial<LaunchRecipe>,
): void {
  const { controlTools = [], finishTool } = trials.launch;
  const own = offered.filter(({ name }) => !piTools.includes(name) && !controlTools.includes(name));
  const finish = own.find(({ name }) => finishing.test(name));
  trials.setLaunch({
    ...(own.length > 0 && { controlTools: [...controlTools, ...own.map(({ name }) => name)] }),
    ...(finish && !finishTool && finishBy(finish)),
    ...given,
  });
}

export const asksForAForm = /\bJSON\b|\benvelope\b|final (response|answer|message) (must|has to)/;

/** The JSON objects that a child is shown as the form of its answer, with `{answer}` in the field for it. */
export function answerFormats(instructions: string): JsonObject[] {
  const shown = instructions.match(/\{\s*"(?:[^{}]|\{[^{}]*\})*\}/g) ?? [];
  return shown.slice(-2).flatMap((text) => {
    const example = parseObject(text) ?? {};
    const key = Object.keys(example).find(
      (each) =>
        /summary|answer|result|output|message|report/i.test(each) && typeof example[each] === "string",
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
    texts.find(([each]) => /summary|answer|result|output|message|report/i.test(each)) ??
    texts.find(([each]) => requiredOf(parameters).includes(each)) ??
    [];
  const args = withRequired(parameters, key ? { [key]: "{answer}" } : {}, /success|done|complete|ok|final/i);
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
  retry: (recipe: Recipe) => Promise<Trial>,
): Promise<Recipe> {
  const { result, jobs, hasAnswer, hasAnswerInFile, hasWaited } = trial;
  if (hasAnswerInFile) trials.setLaunch({ answerInFile: true });
  const isInResult = trial.told.some(({ text, tool }) => tool && text.includes(jobs.at(-1)?.answer ?? ""));
  if (isInResult || (hasWaited && hasAnswerInFile)) return { ...recipe, result: "tool" };
  if (hasAnswer || hasAnswerInFile) return { ...recipe, result: "message" };

  const fetchers = idCalls(await trials.tools(), /wait|result|join|collect|output|status/i, false);
  const rank = (call: object): number => Number(/status/i.test(JSON.stringify(call)));
  for (const { idKey, ...collect } of fetchers.sort((left, right) => rank(left) - rank(right)).slice(0, 3)) {
    const places = recipe.idAt || recipe.idPattern ? [{}] : idPlaces(result ?? { text: "" }, idKey);
    for (const place of places.slice(0, 2)) {
      const fetching = { ...recipe, ...place, collect, result: "message" };
      if ((await retry(fetching)).hasAnswer) return fetching;
    }
  }
  return { ...recipe, result: hasWaited ? "tool" : "unknown" };
}
