import { basename } from "node:path";
import { builtinExtensions } from "../../spec/direct.ts";
import type { SchemaProblem } from "../../spec/validator.ts";
import { splitRoleText } from "../catalog/frontmatter.ts";
import { messageOf } from "../catalog/role.ts";
import { readRoleText } from "../catalog/role-file.ts";
import { type StrictRole, strictRoleTables } from "../generated/strict-role.ts";
import { validateStrictRole } from "../generated/validators/strict-role.ts";
import { shown } from "./input-problem.ts";

export interface Role extends StrictRole {
  mcps: string[];
  systemPrompt: string;
}

export interface RoleError {
  file: string;
  /** The name that the file gives, or its stem if it gives none. */
  name: string;
  message: string;
}

/** A file reports its first problem only. */
export function readRole(file: string): { role: Role } | { error: RoleError } {
  let name = basename(file, ".md");
  try {
    const { fields, body } = splitRoleText(readRoleText(file), file);
    if (typeof fields.name === "string" && fields.name.trim() !== "") name = fields.name.trim();
    return { role: toRole(fields, body) };
  } catch (error) {
    const cause = messageOf(error);
    return { error: { file, name, message: cause.includes(file) ? cause : `${file}: ${cause}` } };
  }
}

function toRole(fields: Record<string, unknown>, systemPrompt: string): Role {
  if ("isolation" in fields)
    throw new Error('Role isolation is retired; select mode "isolated" on delegate_task instead.');
  if (!validateStrictRole(fields)) throw new Error(firstProblem(fields, validateStrictRole.errors ?? []));
  const role: Role = {
    name: fields.name.trim(),
    description: fields.description.trim(),
    ...(fields.modelClass && { modelClass: fields.modelClass }),
    tools: trimmedList("tools", fields.tools),
    extensions: trimmedList("extensions", fields.extensions),
    skills: trimmedList("skills", fields.skills),
    mcps: trimmedList("mcps", fields.mcps ?? []),
    systemPrompt,
  };
  if (new Set(role.mcps).size < role.mcps.length) throw new Error(duplicateServers);
  if (systemPrompt === "") throw new Error("system prompt must be non-empty text.");
  return role;
}

const duplicateServers = "mcps contains duplicate MCP server names.";

export function trimmedList(key: string, items: string[]): string[] {
  if (items.some((item) => item.includes("\0"))) throw new Error(listProblem(key, undefined));
  return items.map((item) => item.trim());
}

function firstProblem(fields: Record<string, unknown>, problems: SchemaProblem[]): string {
  const { keys, enums } = strictRoleTables;
  const unknown = problems.find(({ keyword }) => keyword === "additionalProperties");
  if (unknown) {
    const key = unknown.params.additionalProperty;
    const hint =
      key === "model" && typeof fields.model === "string"
        ? ` To use ${shown(fields.model)}, route a modelClass to it.`
        : "";
    return `unknown Role frontmatter key ${JSON.stringify(key)}; expected ${keys.join(", ")}.${hint}`;
  }

  const problemWith = (key: string): SchemaProblem | undefined =>
    problems.find(
      ({ instancePath, params }) => (params.missingProperty ?? instancePath.split("/")[1]) === key,
    );
  const key = ["modelClass", ...keys].find(problemWith) ?? "";
  const { keyword, instancePath = "" } = problemWith(key) ?? {};
  const value = fields[key];
  if (key === "modelClass") return `modelClass must be one of ${enums.modelClass.join(", ")}.`;
  if (key === "name" || key === "description")
    return typeof value === "string" && /\p{Cc}/u.test(value)
      ? `${key} must not contain C0/C1 control characters.`
      : `${key} must be non-empty text.`;
  if (keyword === "required") return `${key} is required.`;
  if (keyword === "uniqueItems") return duplicateServers;
  return listProblem(key, Array.isArray(value) ? value[Number(instancePath.split("/")[2])] : undefined);
}

/** Why a list of a Role or of `roleDefaults` is refused. `item` is the entry at fault, if one is. */
export function listProblem(key: string, item: unknown): string {
  const source = key === "extensions" && typeof item === "string" ? item.trim() : "";
  if (source === "") return `${key} must be an array of strings.`;
  if (source === "builtin:mcp")
    return "must select MCP servers with mcps instead of loading builtin:mcp directly.";
  return source.startsWith("builtin:")
    ? `unknown built-in extension ${source}; use ${builtinExtensions.join(", ")}.`
    : "extensions entries must be absolute paths, package sources, or builtin:<name>.";
}
