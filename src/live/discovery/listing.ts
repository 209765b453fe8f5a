// Whether a host shows its roles anywhere, and how to take that apart.

import type {
  DiagnosticExtraction,
  ListRecipe,
  RoleExtraction,
} from "../../../spec/generated/host-description.ts";
import { isObject, type JsonObject } from "../../base/json.ts";
import type { ToolInPi } from "../../rig/inside/probe-protocol.ts";
import { TargetFailure } from "../../rig/target.ts";
import { askForListing, extractListing } from "../host/listing.ts";
import { usualDescription } from "../host/role-text.ts";
import { isHarmless } from "../ranking/calls.ts";
import { choicesOf, propertiesOf, requiredOf } from "../ranking/schemas.ts";
import { toolWords } from "../ranking/words.ts";
import type { TrialLaunches } from "./trial-launches.ts";

type Question = Omit<ListRecipe, "roles">;

const plantedName = /lookout-[a-z]\b/;
const limitText = /grep, ?ls/;

/** A listing that shows a role of every folder. It is marked approximate, since few lines were seen. */
export async function findListing(
  trials: TrialLaunches,
  guess?: ListRecipe,
): Promise<ListRecipe | undefined> {
  const { driver } = trials;
  await driver.beginCase();
  const folders = driver.host.locations.map(({ path }) => path);
  const names = folders.map(
    (folder, index) => trials.plant(folder, { name: `lookout-${"abcdefghijk"[index]}` }).name,
  );
  const found: ListRecipe[] = [];
  await driver.sessionWithPacks([], true);
  for (const question of [
    ...(guess ? [guess] : []),
    ...questionsFor(await trials.tools(), trials.launch.projectArguments),
  ]) {
    try {
      const answer = await askForListing(await driver.session(), question);
      const roles = question === guess ? guess.roles : (recordsIn(answer, "") ?? proseIn(answer));
      if (!roles || (answer.isError && question !== guess)) continue;
      const listed = extractListing(answer, { ...question, roles }, names).roles;
      if (!names.every((name) => listed.filter((each) => each.name === name).length === 1)) continue;
      found.push({ ...question, roles, approximate: true });
      if (question === guess) return found.pop();
      if (listed.some(({ description }) => description?.includes(usualDescription)))
        return await completed(trials, found.pop() as ListRecipe);
    } catch (error) {
      if (!(error instanceof TargetFailure)) throw error;
    }
  }
  return found[0] && completed(trials, found[0]);
}

// Only calls that are named as listings are made: any other tool might do real work.
function questionsFor(tools: ToolInPi[], scope: JsonObject = {}): Question[] {
  const calls = tools.filter(isHarmless).flatMap(({ name, parameters }): Question[] => {
    const properties = propertiesOf(parameters);
    const action = properties.find(
      ([key, schema]) =>
        choicesOf(schema).includes("list") ||
        (key === "action" && /\blist\b/.test(String(schema.description))),
    );
    const isListing = toolWords.lists.test(name) && !toolWords.listsChildren.test(name);
    const scoped = Object.entries(scope).filter(([key]) => properties.some(([each]) => each === key));
    const args = { ...(action && { [action[0]]: "list" }), ...Object.fromEntries(scoped) };
    const isCallable = requiredOf(parameters).every((key) => key in args);
    return (action || isListing) && isCallable ? [{ tool: name, arguments: args }] : [];
  });
  return [...calls, ...tools.map(({ name }) => ({ definition: name })), { prompt: true }];
}

/** The first list of records in which one is a planted role, with the fields that hold its known values. */
function recordsIn(value: unknown, at: string): RoleExtraction | undefined {
  const isName = (field: unknown): boolean => new RegExp(`^${plantedName.source}$`).test(String(field));
  const record = Array.isArray(value)
    ? value.filter(isObject).find((each) => Object.values(each).some(isName))
    : undefined;
  if (!record) {
    return Object.entries(isObject(value) ? value : {})
      .map(([key, inner]) => recordsIn(inner, `${at}/${key}`))
      .find(Boolean);
  }
  const tests: Record<string, (field: unknown) => boolean> = {
    name: isName,
    description: (field) => field === usualDescription,
    tools: (field) => new RegExp(`^${limitText.source}$`).test(String(field)),
  };
  const fields = Object.entries(tests).flatMap(([name, test]) => {
    const key = Object.keys(record).find((candidate) => test(record[candidate]));
    return key === undefined ? [] : [[name, `/${key}`]];
  });
  return { at, fields: Object.fromEntries(fields) };
}

/** Prose is never taken apart: it only shows which of the names that rolecall has planted the parent can see. */
function proseIn({ text, description, parameters }: JsonObject): RoleExtraction | undefined {
  const texts: [string, unknown][] = [
    ["/text", text],
    ["/description", description],
    ...propertiesOf(parameters).map(([key, schema]): [string, unknown] => [
      `/parameters/properties/${key}/description`,
      schema.description,
    ]),
  ];
  const [at] = texts.find(([, shown]) => typeof shown === "string" && plantedName.test(shown)) ?? [];
  return at === undefined ? undefined : { at };
}

/** Finds how a listing shows no limit, no tools and a bad file. Unmapped, each would count against the host. */
async function completed(trials: TrialLaunches, list: ListRecipe): Promise<ListRecipe> {
  const { driver } = trials;
  const folder = driver.host.locations[0]?.path ?? "";
  const ask = async (): Promise<JsonObject> => askForListing(await driver.sessionWithPacks([], true), list);
  const result = { ...list };
  try {
    await driver.beginCase();
    trials.plant(folder, { name: "odd-free", omit: ["tools"] });
    trials.plant(folder, { name: "odd-empty", lines: "tools: []" });
    const { roles } = extractListing(await ask(), list, ["lookout-a"]);
    // One that is stale until a refresh would speak of the last case's files.
    if (roles.some(({ name }) => plantedName.test(name)))
      return driver.refresh === "restart" ? list : stale(trials, list);
    const shown = (name: string): string => roles.find((each) => each.name === name)?.tools?.join(", ") ?? "";
    if (/^\(?(\*|all\b|default|inherit)/i.test(shown("odd-free")))
      result.unlimited = { equals: shown("odd-free") };
    if (/^\(?no(ne)?\b/i.test(shown("odd-empty"))) result.noTools = [shown("odd-empty")];

    // Hosts differ in what they refuse, so there is one for a YAML parser and one for any that validates.
    trials.plant(folder, { name: "bad-syntax", lines: 'description: "Bad\ntools: [read' });
    trials.plant(folder, {
      name: "bad-values",
      lines: "thinking: bad\nspawning: bad\ncli: bad\nrunner: bad",
    });
    const { details, text } = await ask();
    const inRecords = complaintRecords(details, "/details").filter(({ at }) => at !== list.roles.at);
    const diagnostics = inRecords.length > 0 ? inRecords : complaintLines(text);
    if (diagnostics.length > 0) result.diagnostics = diagnostics;
  } catch (error) {
    if (!(error instanceof TargetFailure)) throw error;
  }
  return result;
}

function stale(trials: TrialLaunches, list: ListRecipe): Promise<ListRecipe> {
  const { host } = trials.driver;
  host.refresh =
    host.refresh === "none" ? "new-session" : host.refresh === "new-session" ? "reload" : "restart";
  return completed(trials, list);
}

const badFile = /bad-(syntax|values)\.md/;

const usualKeys = {
  message: /^(message|error|reason)$/,
  code: /^code$/,
  file: /^(file|path|filePath)$/,
  role: /^(role|agent)(Name)?$/,
};

function complaintRecords(value: unknown, at: string): DiagnosticExtraction[] {
  if (!Array.isArray(value))
    return Object.entries(isObject(value) ? value : {}).flatMap(([key, inner]) =>
      complaintRecords(inner, `${at}/${key}`),
    );
  const record: unknown = value.find((each) => badFile.test(JSON.stringify(each) ?? ""));
  if (record === undefined) return [];
  const fields = Object.entries(usualKeys).flatMap(([field, usual]) => {
    const key = Object.keys(isObject(record) ? record : {}).find((each) => usual.test(each));
    return key === undefined ? [] : [[field, `/${key}`]];
  });
  return [{ at, fields: Object.fromEntries(fields) }];
}

/** Where the text names the files of good roles too, a file's name in it is no complaint. */
function complaintLines(text: unknown): DiagnosticExtraction[] {
  const complains = badFile.test(String(text)) && !/odd-\w+\.md/.test(String(text));
  return complains ? [{ at: "/text", pattern: String.raw`^(?<message>.*\.md\b.*)$` }] : [];
}
