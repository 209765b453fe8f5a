// What model servers are known to refuse in a tool's schema. One such parameter fails every request.
import type { Offer } from "../../../../spec/generated/operations.ts";
import { isObject, type JsonObject } from "../../../base/json.ts";
import { toolsOf } from "../../host/calls-by-id.ts";
import { launchRecipeOf } from "../../host/delegate.ts";
import type { Driver } from "../../host/driver.ts";
import { failsWith, holdsIf } from "../judgement.ts";
import type { Judges } from "../seen.ts";

/** llama.cpp turns a `maxLength` into a grammar, and is reported to refuse one from here up. */
const refusedLength = 2000;
const typing = ["type", "anyOf", "oneOf", "allOf", "$ref", "enum", "const"];
const choices = ["anyOf", "oneOf", "allOf", "enum", "not"];

const faults = {
  types(schema: JsonObject): string | false {
    if (typing.every((key) => schema[key] === undefined)) return "has no type";
    return schema.type === "array" && !schema.items && !schema.prefixItems && "is a list with no `items`";
  },
  lengths: ({ maxLength }: JsonObject): string | false =>
    Number(maxLength) >= refusedLength && `has a maxLength of ${refusedLength} or more`,
  roots: (schema: JsonObject): string | false =>
    (schema.type !== "object" || choices.some((key) => key in schema)) &&
    "has a schema that is no plain object at its top",
};

export async function offer(driver: Driver): Promise<Offer> {
  const launch = launchRecipeOf(driver);
  // An earlier call may have activated a tool that a new user's model is not offered.
  if ((await driver.session()).parent.told.length > 0) await driver.stop();
  const session = await driver.sessionWithPacks([], true);
  for (const { tool, arguments: args } of launch.before ?? []) await session.parent.call(tool, args);
  const { definitions, messages } = await session.parent.listenOnce();
  const own = (await toolsOf(driver, session)).map(({ name }) => name);
  const offered = definitions.filter(({ name }) => own.includes(name));
  return {
    tools: Object.fromEntries(offered.map(({ name, parameters }) => [name, parameters])),
    launchTool: launch.tool,
    prompt: messages.find(({ role }) => role === "system")?.text,
  };
}

function parametersOf(schema: unknown, path: string): [path: string, schema: JsonObject][] {
  if (!isObject(schema)) return [];
  const { properties, items, anyOf, oneOf, allOf } = schema;
  const branches = [anyOf, oneOf, allOf].flat().flatMap((branch) => parametersOf(branch, path));
  return [
    [path, schema],
    ...Object.entries(isObject(properties) ? properties : {}).flatMap(([key, inner]) =>
      parametersOf(inner, `${path}.${key}`),
    ),
    ...parametersOf(items, `${path}[]`),
    // A branch may only add a rule, such as `required`, to a schema that has its type.
    ...branches.map(([at, inner]): [string, JsonObject] => [
      at,
      at === path ? { type: schema.type, items, ...inner } : inner,
    ]),
  ];
}

export const schemaJudges = {
  schemasHold(seen, rule) {
    const { tools, launchTool } = seen.latest("offer");
    if (rule === "launch")
      return holdsIf(
        launchTool in tools,
        `As installed, the model is not offered ${launchTool}, so it cannot delegate. rolecall activated that tool for the other cases.`,
      );
    const problems = Object.entries(tools)
      .flatMap(([name, schema]) => parametersOf(schema, name).slice(0, rule === "roots" ? 1 : undefined))
      .flatMap(([path, schema]): [string, string][] => {
        const fault = faults[rule](schema);
        return fault ? [[`${path} ${fault}, for which some model servers refuse every request.`, path]] : [];
      });
    const paths = new Map(problems);
    return failsWith([...paths.keys()], [...paths.values()]);
  },
} satisfies Partial<Judges>;
