// Turns a description's recipes into the calls that a model would make.
import type { FurtherCall, LaunchRecipe, ModeRecipe } from "../../../spec/generated/host-description.ts";
import type { Mode } from "../../../spec/generated/operations.ts";
import { isObject, parseObject } from "../../base/json.ts";
import { atPointer } from "../../base/json-pointer.ts";
import type { Call } from "../../rig/parent.ts";

export type Values = Partial<
  Record<"role" | "task" | "quotedTask" | "n" | "id" | "folder" | "answer" | "value", unknown>
>;

const placeholder = /\{(role|task|quotedTask|n|id|folder|answer|value)\}/g;

/** With several tasks, a list that holds `{role}` gets an item for each. A value is never searched for placeholders. */
export function fill(template: unknown, values: Values, ...others: Values[]): unknown {
  if (typeof template === "string") {
    if (template === "{id}") return values.id;
    const all = { quotedTask: JSON.stringify(values.task), ...values };
    return template.replace(placeholder, (whole, name: keyof Values) => String(all[name] ?? whole));
  }
  if (Array.isArray(template)) {
    const tasks = JSON.stringify(template).includes("{role}") ? [values, ...others] : [values];
    return tasks.flatMap((each) => template.map((item) => fill(item, each)));
  }
  if (!isObject(template)) return template;
  return Object.fromEntries(
    Object.entries(template).map(([key, inner]) => [key, fill(inner, values, ...others)]),
  );
}

export function callOf(
  { tool, arguments: args = {} }: FurtherCall,
  values: Values,
  ...others: Values[]
): Call {
  return { tool, arguments: fill(args, values, ...others) as object };
}

/** A child's answer in the form that its host asks for, and the call that hands it in if that tool is offered. */
export function lastWord(
  { answerFormat, finishTool = "", finishArguments }: Partial<LaunchRecipe>,
  texts: string[],
  offered: string[],
): { text: string | string[]; finish?: Call } {
  const answer = texts.join("");
  return {
    text: answerFormat && answer ? JSON.stringify(fill(answerFormat, { answer })) : texts,
    ...(offered.includes(finishTool) && {
      finish: callOf({ tool: finishTool, arguments: finishArguments }, { answer }),
    }),
  };
}

export const answersLater = ({ result = "tool" }: ModeRecipe): boolean => result !== "tool";

/** The plain launch is itself in the foreground or in the background. */
export function recipeFor(launch: LaunchRecipe, mode: Mode | undefined): ModeRecipe | undefined {
  if (mode === undefined || mode === "concurrent") return launch;
  return (
    launch.modes?.[mode] ??
    (mode === (answersLater(launch) ? "background" : "foreground") ? launch : undefined)
  );
}

/** A tool's result as pointers see it. A child's result has no details, but its text is often the same JSON. */
export function answerOf({ text, details }: { text: string; details?: unknown }): object {
  return { text, details: details ?? parseObject(text), json: parseObject(text) };
}

export function idIn(
  result: { text: string; details?: unknown },
  { idAt, idPattern }: Pick<ModeRecipe, "idAt" | "idPattern">,
): unknown {
  if (idPattern) return new RegExp(idPattern).exec(result.text)?.[1];
  return idAt && atPointer(answerOf(result), idAt);
}

export function isRefusal(result: { isError: boolean }, { refusedAt }: LaunchRecipe): boolean {
  return result.isError || (refusedAt !== undefined && Boolean(atPointer(result, refusedAt)));
}
