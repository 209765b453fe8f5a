import type {
  DiagnosticExtraction,
  ListRecipe,
  RoleExtraction,
} from "../../../spec/generated/host-description.ts";
import type { HostDiagnostic, ListedRole, Listing, RoleSource } from "../../../spec/generated/operations.ts";
import { isObject, type JsonObject, parseObject } from "../../base/json.ts";
import { atPointer } from "../../base/json-pointer.ts";
import type { PiSession } from "../../rig/pi-session.ts";
import { type Input, NotObservable, TargetFailure } from "../../rig/target.ts";
import type { Driver } from "./driver.ts";

/** One match: the fields that the description maps, and the record that they came from. */
interface Extracted {
  fields: JsonObject;
  record: unknown;
}

const sources: string[] = ["builtin", "pack", "user", "project"] satisfies RoleSource[];

export const isProse = ({ roles }: ListRecipe): boolean =>
  roles.pattern === undefined && roles.fields === undefined;

export async function listRoles(driver: Driver, { packs, refresh, names }: Input<"list">): Promise<Listing> {
  const recipe = driver.host.list;
  if (!recipe) throw new NotObservable(`${driver.host.name} has no listing that rolecall knows of.`);
  return listIn(await driver.sessionWithPacks(packs, refresh), recipe, names);
}

export async function listIn(session: PiSession, recipe: ListRecipe, names?: string[]): Promise<Listing> {
  const { isError, ...answer } = await askForListing(session, recipe);
  const text = String(answer.text);
  if (isError && !(recipe.errorIsAnswer && text.includes(recipe.roles.after ?? "")))
    throw new TargetFailure("reported-error", `The whole listing failed: ${text.slice(0, 600)}`);
  return extractListing(answer, recipe, names);
}

/** The answer that a recipe's pointers lead into. */
export async function askForListing(
  session: PiSession,
  recipe: Omit<ListRecipe, "roles">,
): Promise<JsonObject> {
  const answer = await ask(session, recipe);
  // Flush standard error before reading it.
  await session.probe("hello", {});
  return { ...answer, notices: session.takeNotices().join("\n") };
}

async function ask(session: PiSession, recipe: Omit<ListRecipe, "roles">): Promise<JsonObject> {
  if (recipe.tool) {
    const { text, details, isError } = await session.parent.call(recipe.tool, recipe.arguments);
    return { text, details, json: parseObject(`{"value":${text}}`)?.value, isError };
  }
  if (recipe.command) {
    const { handled } = await session.prompt(recipe.command, `running ${recipe.command}`);
    if (!handled) throw new TargetFailure("reported-error", `No extension handles ${recipe.command}.`);
    return {};
  }
  if (recipe.prompt) {
    const { messages } = await session.parent.listenOnce();
    const thisTurn = messages.slice(messages.findLastIndex(({ role }) => role === "assistant") + 1);
    const shown = new Set([...messages.filter(({ role }) => role === "system"), ...thisTurn]);
    return { text: [...shown].map(({ text }) => text).join("\n") };
  }
  const tool = (await session.probe("names", {})).tools.find(({ name }) => name === recipe.definition);
  if (!tool) throw new TargetFailure("reported-error", `The host registered no tool ${recipe.definition}.`);
  return { ...tool };
}

/** Turns a host's own answer into a normalised listing, as its description says. */
export function extractListing(answer: JsonObject, recipe: ListRecipe, names: string[] = []): Listing {
  const shown = atPointer(answer, recipe.roles.at);
  const roles =
    isProse(recipe) && typeof shown === "string" ? namedIn(shown, names) : extract(answer, recipe.roles);
  if (!roles) {
    const said = typeof answer.text === "string" ? ` It said: ${answer.text.slice(0, 400)}` : "";
    throw new TargetFailure(
      "bad-reply",
      `The host's listing has no roles at ${recipe.roles.at}, where its description expects them.${said}`,
    );
  }
  return {
    roles: roles.map((role) => toRole(role, recipe)),
    diagnostics: (recipe.diagnostics ?? [])
      .flatMap((place) => extract(answer, place) ?? [])
      .map((each) => toDiagnostic(each, recipe)),
  };
}

/** Prose is not taken apart. What follows a role's name stands for its description. */
function namedIn(text: string, names: string[]): Extracted[] {
  return names.flatMap((name) => {
    const word = new RegExp(`(?<![\\w./-])${name.replace(/\W/g, "\\$&")}(?![\\w-]|\\.md)`, "g");
    const following = Array.from(text.matchAll(word), ({ index }) => text.slice(index, index + 300));
    return following.length > 0 ? { record: name, fields: { name, description: following.join("\n") } } : [];
  });
}

function extract(
  answer: JsonObject,
  { at, fields, after, pattern }: RoleExtraction | DiagnosticExtraction,
): Extracted[] | undefined {
  const value = atPointer(answer, at);
  if (pattern === undefined) {
    if (!Array.isArray(value)) return undefined;
    const pointers: [string, string][] = Object.entries(fields ?? {});
    return value.map((record) => ({
      record,
      fields: Object.fromEntries(pointers.map(([name, pointer]) => [name, atPointer(record, pointer)])),
    }));
  }
  if (typeof value !== "string" || !value.includes(after ?? "")) return undefined;
  const searched = after === undefined ? value : value.slice(value.indexOf(after) + after.length);
  return [...searched.matchAll(new RegExp(pattern, "gm"))].map(({ groups }) => ({
    record: groups,
    fields: { ...groups },
  }));
}

function toRole(extracted: Extracted, recipe: ListRecipe): ListedRole {
  const { name, source, tools: _tools, ...others } = extracted.fields;
  const layer = recipe.sources?.[String(source)] ?? source;
  return {
    name: String(name),
    ...asTexts(others, ["description", "path", "pack", "packVersion", "prompt"]),
    ...(sources.includes(String(layer)) && { source: layer as RoleSource }),
    ...("tools" in extracted.fields && { tools: toTools(extracted, recipe) }),
  };
}

function toTools(
  { fields: { tools }, record }: Extracted,
  { unlimited, noTools }: ListRecipe,
): string[] | null {
  const marker = unlimited?.at === undefined ? tools : atPointer(record, unlimited.at);
  if (tools === undefined || tools === null || (unlimited && marker === unlimited.equals)) return null;
  if (Array.isArray(tools)) return tools.map(String);
  if (noTools?.includes(String(tools))) return [];
  return String(tools)
    .split(",")
    .map((name) => name.trim())
    .filter(Boolean);
}

function toDiagnostic({ fields, record }: Extracted, recipe: ListRecipe): HostDiagnostic {
  const { code, ...named } = asTexts(fields, ["code", "file", "role", "pack"]);
  return {
    message: String(fields.message ?? (isObject(record) ? JSON.stringify(record) : record)),
    ...(code !== undefined && { code: recipe.codes?.[code ?? ""] ?? code }),
    ...named,
  };
}

/** A mapped field without a value becomes null; an unmapped one stays out, as not observable. */
function asTexts<Key extends string>(fields: JsonObject, keys: Key[]): Partial<Record<Key, string | null>> {
  const entries = keys
    .filter((key) => key in fields)
    .map((key) => [key, fields[key] === undefined || fields[key] === null ? null : String(fields[key])]);
  return Object.fromEntries(entries);
}
