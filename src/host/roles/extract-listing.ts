import type {
  DiagnosticExtraction,
  ListRecipe,
  RoleExtraction,
} from "../../../spec/generated/host-description.ts";
import type { HostDiagnostic, ListedRole, Listing, RoleSource } from "../../../spec/generated/operations.ts";
import { isObject, type JsonObject } from "../../json.ts";
import { atPointer } from "../../json-pointer.ts";
import { TargetFailure } from "../../pi/target.ts";

/** One match: the fields that the description maps, and the record that they came from. */
interface Extracted {
  fields: JsonObject;
  record: unknown;
}

const sources: string[] = ["builtin", "pack", "user", "project"] satisfies RoleSource[];

/** Turns a host's own answer into a normalised listing, as its description says. */
export function extractListing(answer: JsonObject, recipe: ListRecipe): Listing {
  const roles = extract(answer, recipe.roles);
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
