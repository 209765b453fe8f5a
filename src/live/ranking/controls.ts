// The calls that might use each of a host's controls, likeliest first.
import type { CallControl } from "../../../spec/generated/operations.ts";
import type { JsonObject } from "../../base/json.ts";
import type { ToolInPi } from "../../rig/inside/probe-protocol.ts";
import { scriptedProvider } from "../../rig/scripted-model.ts";
import {
  anyWordWithDigit,
  type IdKey,
  idCalls,
  idPlaces,
  isHarmless,
  isIgnored,
  type Template,
  unsetParameters,
  withParameter,
} from "./calls.ts";
import { idIn } from "./recipes.ts";
import { choicesOf, hasType, propertiesOf, requiredOf, valueFor } from "./schemas.ts";
import { keyWords, toolWords } from "./words.ts";

export const childControls = ["stop", "wait", "inspect", "write"] as const;
export type ChildControl = (typeof childControls)[number];

const timeLimitSeconds = 5;
export const leastTurns = 2;

export function childControlCalls(tools: ToolInPi[], control: ChildControl): (Template & { idKey: IdKey })[] {
  if (control === "write") return idCalls(tools, toolWords.writesToChild, true);
  if (control === "inspect") return idCalls(tools, toolWords.inspects, false);
  if (control === "stop")
    return [toolWords.stops, toolWords.interrupts].flatMap((words) => idCalls(tools, words, false));
  // A host may block only on request, by a switch or by a time to wait for.
  const blocking = (
    words: RegExp,
    chosen: (key: string, schema: JsonObject) => unknown,
  ): ReturnType<typeof idCalls> =>
    idCalls(tools, words, false).flatMap((call) =>
      propertiesOf(tools.find(({ name }) => name === call.tool)?.parameters)
        .filter(([key, schema]) => chosen(key, schema))
        .slice(0, 1)
        .map(([key, schema]) => ({ ...call, arguments: { ...call.arguments, [key]: chosen(key, schema) } })),
    );
  return [
    ...blocking(toolWords.collects, (key, schema) => keyWords.now.test(key) && hasType(schema, "boolean")),
    ...idCalls(tools, toolWords.waits, false),
    ...blocking(toolWords.waits, (key, schema) => keyWords.time.test(key) && valueFor(key, schema)),
  ];
}

/** The places of a child's id, those that the parent's model can see first. Details only show which word it is. */
export function visibleIdPlaces(
  result: { text: string; details?: unknown },
  idKey: IdKey,
  isForStop = false,
): ReturnType<typeof idPlaces> {
  const all = idPlaces(result, idKey).map((place) => ({
    place,
    id: String(idIn(result, place)),
    isHidden: "idAt" in place && place.idAt.startsWith("/details"),
  }));
  const rank = ({ id, isHidden }: (typeof all)[number]): number =>
    isHidden
      ? 2
      : all.some((other) => other.isHidden && (other.id.startsWith(id) || other.id.endsWith(`-${id}`)))
        ? 0
        : id.length >= 6
          ? 1
          : 3;
  // A short word that nothing marks as an id could name anything.
  const isGuess = (each: (typeof all)[number]): boolean =>
    rank(each) === 3 && "idPattern" in each.place && each.place.idPattern === anyWordWithDigit;
  return all
    .filter((each) => !(isForStop && isGuess(each)))
    .sort((left, right) => rank(left) - rank(right))
    .filter(({ id }, index, sorted) => sorted.findIndex((each) => each.id === id) === index)
    .map(({ place }) => place);
}

/** The calls that take nothing, and may list the children. */
export function childListings(tools: ToolInPi[]): Template[] {
  const shows = /list|status|(?<!work)tree/i;
  return tools.filter(isHarmless).flatMap(({ name, parameters }): Template[] => {
    const actions = choicesOf(propertiesOf(parameters).find(([key]) => key === "action")?.[1]);
    if (requiredOf(parameters).some((key) => key !== "action")) return [];
    if (actions.length === 0) return shows.test(name) ? [{ tool: name, arguments: {} }] : [];
    return actions
      .filter((action) => shows.test(action) && !toolWords.harmful.test(action))
      .map((action) => ({ tool: name, arguments: { action } }));
  });
}

/** What each control may set a parameter to. */
const valuesFor: Record<CallControl, (key: string, schema: JsonObject) => unknown[]> = {
  // A choice of models is one of the host's own tiers.
  callModel: (key, schema) =>
    keyWords.model.test(key) && choicesOf(schema).length === 0
      ? [`${scriptedProvider}/{value}`, "{value}"]
      : [],
  callThinking: (key, schema) =>
    keyWords.thinking.test(key) && hasType(schema, "string") ? ["{value}"] : [],
  callTools: (key, schema) =>
    keyWords.tools.test(key) ? [hasType(schema, "array") ? ["{value}"] : "{value}"] : [],
  turnBudget: (key, schema) =>
    keyWords.turns.test(key) ? [Math.max(leastTurns, Number(schema.minimum ?? 0))] : [],
  timeLimit(key, { description, minimum = 0 }) {
    const unit = /ms$/i.test(key) || /millisecond|\bms\b/i.test(String(description)) ? 1000 : 1;
    const isKnown = unit > 1 || /second/i.test(`${key} ${description}`);
    const limit = timeLimitSeconds * unit;
    return keyWords.time.test(key) && isKnown && Number(minimum) <= limit ? [limit] : [];
  },
  checkout(key, schema) {
    if (keyWords.checkout.test(key) && hasType(schema, "boolean")) return [true];
    const isFree =
      keyWords.isolation.test(key) && hasType(schema, "string") && choicesOf(schema).length === 0;
    const choices = isFree ? (String(schema.description).match(/\bworktree\b/) ?? []) : choicesOf(schema);
    return [...choices].filter((choice) => keyWords.checkout.test(choice));
  },
};

export const callControls = Object.keys(valuesFor) as CallControl[];

export const isCallControl = (name: string): name is CallControl => name in valuesFor;

export function callControlCalls(plain: Template, tool: ToolInPi, control: CallControl): Template[] {
  const unset = unsetParameters(plain, tool).filter(([, schema]) => !isIgnored(schema));
  const calls = unset.flatMap(([key, schema]) =>
    valuesFor[control](key, schema).map((value) => withParameter(plain, tool, key, value)),
  );
  const [, bare] = calls;
  return control === "callModel" && bare && unset.some(([key]) => key === "provider")
    ? [withParameter(bare, tool, "provider", scriptedProvider), ...calls]
    : calls;
}
