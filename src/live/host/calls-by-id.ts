// What a parent does with what a host has told it: ask for a result.

import type { JsonObject } from "../../base/json.ts";
import type { ToolInPi } from "../../rig/inside/probe-protocol.ts";
import { namesOwnedBy } from "../../rig/owned-names.ts";
import type { Call, ToolResult } from "../../rig/parent.ts";
import type { PiSession } from "../../rig/pi-session.ts";
import { idCalls, isHarmless, isTaskKey } from "../ranking/calls.ts";
import { callOf } from "../ranking/recipes.ts";
import { choicesOf, hasType, propertiesOf, requiredOf } from "../ranking/schemas.ts";
import { keyWords, toolWords } from "../ranking/words.ts";
import type { Driver } from "./driver.ts";

const maxIds = 4;
const maxTools = 2;

export async function toolsOf({ hostPackage }: Driver, session: PiSession): Promise<ToolInPi[]> {
  return namesOwnedBy(hostPackage, await session.probe("names", {})).tools;
}

const idsIn = (text: string): string[] =>
  [...new Set(text.match(/(?<![\w/-])(?!ticket|check|marmalade)(?=[\w-]*\d)[\w-]{6,}(?![\w/-])/g))].slice(
    0,
    maxIds,
  );

/** Each likely tool with each word that looks like an id. A host refuses the wrong ones, which does no harm. */
export async function fetchByGuessedIds(
  tools: ToolInPi[],
  heard: string,
  send: (call: Call) => Promise<ToolResult | undefined>,
): Promise<void> {
  const fetches = idCalls(tools, toolWords.fetches, false).slice(0, maxTools);
  const ids = idsIn(heard);
  const taken = new Set(fetches.length > 0 ? [] : ids);
  for (const template of fetches)
    for (const id of ids) if ((await send(callOf(template, { id })))?.isError === false) taken.add(id);
  // A wait may block, so it is made only where the host has named that action, and for no id that it refused.
  for (const template of idCalls(tools, toolWords.waits, false))
    if (heard.includes(`"${template.arguments.action}"`))
      for (const id of taken) await send(callOf(template, { id }));
}

/** The calls that a text asks its reader to make, such as `get_rest({ id: "a1", page: 2 })`. None gives a child work. */
export function namedCalls(tools: ToolInPi[], text: string): Call[] {
  return tools.filter(isHarmless).flatMap(({ name, parameters }) => {
    const properties = propertiesOf(parameters);
    const required = requiredOf(parameters);
    const mentions = text.matchAll(
      new RegExp(`(?<![\\w-])${name.replace(/\W/g, "\\$&")}(?![\\w-])(.{0,300})`, "g"),
    );
    if (required.some(isTaskKey)) return [];
    return [...mentions].slice(-maxTools).flatMap(([, rest = ""]): Call[] => {
      const spelt = properties.flatMap(([key, schema]) => {
        const value = valueAfter(key, schema, rest);
        return value === undefined ? [] : [[key, value] as const];
      });
      const args: JsonObject = Object.fromEntries(spelt);
      const launches = properties.some(([key]) => isTaskKey(key));
      const doesHarm = spelt.some(
        ([key, value]) => keyWords.action.test(key) && toolWords.harmful.test(`${value}`),
      );
      if (Object.keys(args).some(isTaskKey) || (launches && spelt.length === 0) || doesHarm) return [];
      // A value may stand without its key, as in `get_rest("a1")`, or elsewhere in the text.
      const open =
        required.find((key) => !(key in args)) ?? (spelt.length === 0 ? properties[0]?.[0] : undefined);
      if (open === undefined) return [{ tool: name, arguments: args }];
      const values = [
        /["'`(]([\w.-]+)["'`)]/.exec(rest)?.[1] ?? /[\w-]*\d[\w-]*/.exec(rest)?.[0] ?? [],
        idsIn(text),
      ].flat();
      const schema = properties.find(([key]) => key === open)?.[1] ?? {};
      return values.map((value) => ({ tool: name, arguments: { ...args, [open]: typed(value, schema) } }));
    });
  });
}

function valueAfter(key: string, schema: JsonObject, text: string): unknown {
  const pair = `(?<![\\w-])${key.replace(/\W/g, "\\$&")}["'\`]?(?:\\s*[:=]\\s*| )\\[?(?:"([^"]*)"|'([^']*)'|\`([^\`]*)\`|([\\w./-]*\\w))`;
  const value = new RegExp(pair).exec(text)?.slice(1).find(Boolean);
  const choices = choicesOf(schema);
  if (choices.length > 0)
    return choices.find((choice) => (value ? choice === value : text.includes(`"${choice}"`)));
  return value && typed(value, schema);
}

function typed(value: string, schema: JsonObject): unknown {
  if (hasType(schema, "array")) return [value];
  if (hasType(schema, "boolean")) return value !== "false";
  return hasType(schema, "number") || hasType(schema, "integer") ? Number(value) : value;
}
