// The calls that a model might make, from the JSON Schemas of a host's tools.

import { isObject, type JsonObject, parseObject } from "../../base/json.ts";
import type { ToolInPi } from "../../rig/inside/probe-protocol.ts";
import { linesShownBy } from "./example-lines.ts";
import { choicesOf, hasType, itemsOf, propertiesOf, requiredOf, withRequired } from "./schemas.ts";
import { keyWords, saidWords, toolWords } from "./words.ts";

export interface Template {
  tool: string;
  arguments: JsonObject;
}

/** A call that takes a role, with the parameter that holds its role and task if they are nested. */
export interface RoleCall extends Template {
  holder?: string;
  isList: boolean;
  takesTask: boolean;
  score: number;
  /** Its tool is named for something else than launching. */
  isDoubtful: boolean;
}

export const anyWordWithDigit = String.raw`(?<![\w-])(?!marmalade|ticket)([\w-]*\d[\w-]*)`;

export const isHarmless = ({ name }: ToolInPi): boolean => !toolWords.harmful.test(name);

export const isTaskKey = (key: string): boolean => keyWords.task.test(key);

function scoresOf(key: string, schema: JsonObject, planted: string): { role: number; task: number } {
  const description = String(schema.description ?? "");
  const choices = choicesOf(schema);
  if (choices.length > 0)
    return { role: choices.includes(planted) ? 9 : keyWords.role.test(key) ? 5 : -9, task: -9 };
  const byName = keyWords.role.test(key)
    ? /agent_?id$/i.test(key)
      ? 2
      : 5
    : keyWords.vagueRole.test(key)
      ? 2
      : 0;
  return {
    role: byName + (description.includes(planted) ? 4 : /\b(role|agent)\b/i.test(description) ? 0.5 : 0),
    task:
      (/^(task|prompt)$/.test(key) ? 5 : isTaskKey(key) ? 4 : 0) +
      (/\b(task|prompt)\b/i.test(description) ? 0.5 : 0),
  };
}

/** The ways to put a role, and a task if there is room for one, into an object of this schema. */
function placings(schema: unknown, planted: string): { values: JsonObject; score: number }[] {
  const texts = propertiesOf(schema).flatMap(([key, inner]) => {
    const isText = hasType(inner, "string") || choicesOf(inner).length > 0 || !(inner.type || inner.anyOf);
    if (!isText && !hasType(itemsOf(inner), "string")) return [];
    const { role, task } = scoresOf(key, inner, planted);
    // An optional parameter is set only if its name says what it is.
    const least = requiredOf(schema).includes(key) ? 0 : 2;
    const put = (value: string): JsonObject => ({ [key]: isText ? value : [value] });
    return [{ key, put, role: role < least ? -9 : role - (isText ? 0 : 1), task: task < least ? -9 : task }];
  });
  const best = (kind: "role" | "task"): typeof texts =>
    texts
      .filter((each) => each[kind] >= 0)
      .sort((left, right) => right[kind] - left[kind])
      .slice(0, 3);
  return best("role").flatMap((role) => {
    const tasks = best("task").filter(({ key }) => key !== role.key);
    return [
      ...tasks.map((task) => ({
        values: { ...role.put("{role}"), ...task.put("{task}") },
        score: role.role + task.task,
      })),
      ...(role.role >= 2 && tasks.every(({ task }) => task < 4)
        ? [{ values: role.put("{role}"), score: role.role + 1 }]
        : []),
    ];
  });
}

/** Every call that takes a role, likeliest first. `wanted` picks the value of a required enum. */
export function roleCalls(tools: ToolInPi[], planted: string, wanted = toolWords.launch): RoleCall[] {
  const hasPlainCall = tools.some(({ parameters }) =>
    placings(parameters, planted).some(({ score }) => score > 8),
  );
  const calls = tools
    .flatMap(({ name, description, parameters }) => {
      const isDoubtful = toolWords.harmful.test(name) || toolWords.afterLaunch.test(name);
      const bonus = toolWords.likelyLaunch.test(name) ? 0.8 : 0;
      const call = (given: JsonObject, score: number, holder?: string): RoleCall => ({
        tool: name,
        arguments: withRequired(parameters, given, wanted),
        holder,
        isList: Array.isArray(holder && given[holder]),
        takesTask: /\{(task|quotedTask)\}/.test(JSON.stringify(given)),
        score: score + bonus,
        isDoubtful,
      });
      const nested = propertiesOf(parameters).flatMap(([key, schema]) => {
        const inner = itemsOf(schema) ?? schema;
        return placings(inner, planted).map(({ values, score }) => {
          const item = withRequired(inner, values);
          const isNeeded = requiredOf(parameters).includes(key);
          return call({ [key]: inner === schema ? item : [item] }, score + (isNeeded ? 1 : -2.5), key);
        });
      });
      return [
        ...placings(parameters, planted).map(({ values, score }) => call(values, score)),
        ...nested,
        ...(hasPlainCall ? [] : linesShownBy({ name, description, parameters })).map((values) =>
          call(values, 7),
        ),
      ];
    })
    // A name only ranks a tool that plainly takes a role and a task.
    .filter(({ isDoubtful, takesTask, score }) => !isDoubtful || (takesTask && score > 6));
  // Beside a call whose names are plain, a wild one would only start stray children.
  const best = Math.max(0, ...calls.filter(({ isDoubtful }) => !isDoubtful).map(({ score }) => score));
  const least = best > 8 ? 6.5 : best > 6 ? 6 : 0;
  const rank = ({ score, isDoubtful }: RoleCall): number => score - (isDoubtful ? 4.5 : 0);
  return calls.filter(({ score }) => score >= least).sort((left, right) => rank(right) - rank(left));
}

/** A tool that takes nothing, and may bring the one that launches. */
export const isLoader = ({ name, description, parameters }: ToolInPi): boolean =>
  requiredOf(parameters).length === 0 && toolWords.loads.test(`${name}_${description}`);

/** From 0 to 3: how much a tool looks like a host's. From 2, it plainly takes a role and a task. */
export function likeness(tool: ToolInPi): number {
  const calls = roleCalls([tool], "\0");
  const best = Math.max(0, ...calls.map(({ score }) => score));
  if (calls.some(({ takesTask, score }) => takesTask && score > 6)) return best > 8 ? 3 : 2;
  return Number(best >= 4.5 || isLoader(tool) || toolWords.ofAHost.test(tool.name));
}

/** The call with more parameters: beside its role if `key` is one of those, else at the top. */
export function withParameter(call: Template, tool: ToolInPi, key: string, value: unknown): Template {
  const holder = holderOf(call);
  if (!holder || !parametersBesideRole(call, tool).some(([each]) => each === key))
    return { tool: call.tool, arguments: { ...call.arguments, [key]: value } };
  const held = call.arguments[holder];
  const item = { ...Object([held].flat()[0]), [key]: value };
  return { tool: call.tool, arguments: { ...call.arguments, [holder]: Array.isArray(held) ? [item] : item } };
}

const holderOf = (call: Template): string | undefined =>
  Object.keys(call.arguments).find((key) => /"\w+":"\{role\}"/.test(JSON.stringify(call.arguments[key])));

function parametersBesideRole(call: Template, { parameters }: ToolInPi): [string, JsonObject][] {
  const holder = propertiesOf(parameters).find(([key]) => key === holderOf(call))?.[1];
  return propertiesOf(itemsOf(holder) ?? holder);
}

/** The parameters that a call does not set. */
export function unsetParameters(call: Template, tool: ToolInPi): [string, JsonObject][] {
  const set = JSON.stringify(call.arguments);
  return [...parametersBesideRole(call, tool), ...propertiesOf(tool.parameters)].filter(
    ([key]) => !set.includes(`"${key}":`),
  );
}

/** A host may keep a parameter for the sake of old prompts. */
export const isIgnored = ({ description }: JsonObject): boolean =>
  saidWords.ignored.test(String(description));

/** The arguments that might open the project layer. */
export function scopeArguments({ parameters }: ToolInPi): JsonObject[] {
  const scopes = propertiesOf(parameters).flatMap(([key, schema]): JsonObject[] => {
    if (hasType(schema, "boolean")) return keyWords.opensProject.test(key) ? [{ [key]: true }] : [];
    const choices = choicesOf(schema);
    const isScope = keyWords.scope.test(key) || choices.includes("project");
    const values = ["both", "all", "project", "local"].filter((value) =>
      choices.length > 0
        ? choices.includes(value)
        : new RegExp(`\\b${value}\\b`).test(String(schema.description)),
    );
    return isScope ? values.map((value) => ({ [key]: value })) : [];
  });
  // A host that would ask the user, but not over RPC, has a switch for that.
  const unasked = propertiesOf(parameters)
    .filter(([key, schema]) => keyWords.skipsConsent.test(key) && hasType(schema, "boolean"))
    .map(([key]) => ({ ...scopes[0], [key]: !/confirm/i.test(key) }));
  return [...scopes, ...unasked];
}

/** The parameter that takes a child's id, and the pattern in its schema. */
export interface IdKey {
  name: string;
  pattern?: unknown;
}

/**
 * The calls of these tools that take a child's id. With `withTask`, those that also take a text for it.
 * A tool whose name says that it ends or changes something is among them only if that is what is wanted.
 */
export function idCalls(
  tools: ToolInPi[],
  wanted: RegExp,
  withTask: boolean,
): (Template & { idKey: IdKey })[] {
  const mayEnd = wanted === toolWords.stops || wanted === toolWords.interrupts;
  // A tool may keep its actions together in one object, such as `background`, or take a list of children.
  const places = tools
    .filter((tool) => isHarmless(tool) || (mayEnd && wanted.test(tool.name)))
    .filter(({ name }) => !mayEnd || !toolWords.ofOthers.test(name))
    .flatMap(({ name, description, parameters }) => [
      { name, description, parameters, holder: undefined, isList: false },
      ...propertiesOf(parameters).flatMap(([holder, schema]) => {
        const inner = itemsOf(schema) ?? schema;
        const hasActions = propertiesOf(inner).some(([key]) => key === "action");
        const isNamed = withTask && propertiesOf(inner).length > 0 && wanted.test(`${name} ${holder}`);
        return hasActions || isNamed
          ? { name, description, parameters: inner, holder, isList: inner !== schema }
          : [];
      }),
    ]);
  return places.flatMap(({ name, description, parameters, holder, isList }) => {
    const properties = propertiesOf(parameters);
    // An action may be a free text, whose values only some description gives. Most have `status` and `stop`.
    const actionsOf = (key: string, schema: JsonObject): string[] => {
      if (key !== "action" || choicesOf(schema).length > 0)
        return keyWords.action.test(key) || requiredOf(parameters).includes(key) ? choicesOf(schema) : [];
      const ofTexts = properties.flatMap(([each, text]) =>
        withTask && each === "message" ? `${text.description}` : [],
      );
      const named = description.match(/(?<=action\W{1,4})\w+/g) ?? [];
      return `${named} ${schema.description} ${ofTexts} status stop`.match(/\w+/g) ?? [];
    };
    const [action] = properties.flatMap(([key, schema]) =>
      actionsOf(key, schema)
        .filter(
          (choice) =>
            wanted.test(choice) &&
            (mayEnd ? !toolWords.ofOthers.test(choice) : !toolWords.harmful.test(choice)),
        )
        .map((choice) => ({ [key]: choice })),
    );
    const ids = properties.filter(
      ([key, schema]) =>
        (keyWords.id.test(key) || (withTask && wanted.test(key) && !isTaskKey(key))) &&
        !hasType(schema, "boolean") &&
        !hasType(schema, "object") &&
        !/timeout|(^|_)pids?$/i.test(key),
    );
    const own = ids.find(([key]) => withTask && wanted.test(key));
    const [idKey, idSchema] =
      own ??
      ids.find(([key]) => requiredOf(parameters).includes(key)) ??
      ids.find(([key]) => keyWords.childsId.test(key)) ??
      ids[0] ??
      properties.find(([key]) => keyWords.addressee.test(key)) ??
      [];
    const tasks = properties
      .filter(([key, schema]) => isTaskKey(key) && !hasType(schema, "array"))
      .map(([key]) => key)
      .sort((left, right) => Number(right === "message") - Number(left === "message"));
    if (!idKey || !(wanted.test(`${name} ${holder}`) || action || own)) return [];
    const given = {
      ...action,
      [idKey]: hasType(idSchema, "array") ? ["{id}"] : "{id}",
    };
    const roles = requiredOf(parameters).filter((key) => key !== idKey && keyWords.role.test(key));
    const texts = withTask ? tasks.map((key) => ({ [key]: "{task}" })) : [{}];
    return texts.map((text) => {
      const named = Object.fromEntries(roles.map((key) => [key, "{role}"]));
      const args = withRequired(parameters, { ...named, ...given, ...text });
      return {
        tool: name,
        arguments: holder ? { [holder]: isList ? [args] : args } : args,
        idKey: { name: idKey, pattern: idSchema?.pattern },
      };
    });
  });
}

/** Where a launch's result may hold the value for the parameter `idKey`, likeliest first. */
export function idPlaces(
  { text, details }: { text: string; details?: unknown },
  { name: idKey, pattern }: IdKey,
): ({ idAt: string } | { idPattern: string })[] {
  const shaped = String.raw`(?<![\w.-])(${String(pattern).replace(/^\^|\$$/g, "")})`;
  if (
    typeof pattern === "string" &&
    pattern.length > 2 &&
    !/\\S|\\p/.test(pattern) &&
    new RegExp(shaped).exec(text)?.[1]?.match(/\d/)
  )
    return [{ idPattern: shaped }];
  const plain = (key: string): string => key.toLowerCase().replace(/[^a-z]|s$|file$|path$/g, "");
  const wantsFile = /file|path/i.test(idKey);
  const pointers = [...leavesOf(parseObject(text), "/json"), ...leavesOf(details, "/details")]
    .map((pointer) => ({ pointer, key: pointer.replace(/\/0$/, "").split("/").at(-1) ?? "" }))
    .filter(
      ({ key }) => (wantsFile ? /session_?(file|path)/i : /ids?$/i).test(key) || plain(key) === plain(idKey),
    )
    .filter(({ pointer }) => !/parent|owner|\/p?pids?(\/0)?$/i.test(pointer))
    .sort(
      (left, right) => Number(plain(right.key) === plain(idKey)) - Number(plain(left.key) === plain(idKey)),
    );
  const patterns = wantsFile
    ? [String.raw`(/\S+\.jsonl)`]
    : [
        String.raw`(?:\b|_|[a-z](?=I))[Ii][Dd]\b\W{1,4}([\w-]+)`,
        String.raw`#([\w-]+)`,
        // A short one may have no digit.
        String.raw`[[(]([\da-f]{4,8})[\])]`,
        String.raw`(?<![\w-])(?!marmalade|ticket)((?=[\w-]*\d)[\w-]{6,})`,
        anyWordWithDigit,
      ];
  return [
    ...pointers.slice(0, 2).map(({ pointer }) => ({ idAt: pointer })),
    ...patterns.filter((pattern) => new RegExp(pattern).test(text)).map((idPattern) => ({ idPattern })),
  ];
}

function leavesOf(value: unknown, at: string): string[] {
  if (typeof value === "string" || typeof value === "number") return [at];
  const entries = Array.isArray(value) ? [["0", value[0]]] : Object.entries(isObject(value) ? value : {});
  return entries.flatMap(([key, inner]) => leavesOf(inner, `${at}/${key}`));
}
