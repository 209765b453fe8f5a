import { basename } from "node:path";
import type { SchemaProblem } from "../../spec/validator.ts";
import { declaredName } from "../catalog/frontmatter.ts";
import { messageOf } from "../catalog/role.ts";
import { readRoleText } from "../catalog/role-file.ts";
import { type StrictRole, strictRoleTables } from "../generated/strict-role.ts";
import { validateStrictRole } from "../generated/validators/strict-role.ts";
import { splitStrictRole } from "./frontmatter.ts";
import { pathOf, shown, valueAt } from "./input-problem.ts";
import { listProblem } from "./list-problem.ts";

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
    const { fields, body } = splitStrictRole(readRoleText(file));
    name = declaredName(fields) ?? name;
    return { role: toRole(fields, body) };
  } catch (error) {
    const cause = messageOf(error);
    return { error: { file, name, message: cause.includes(file) ? cause : `${file}: ${cause}` } };
  }
}

function toRole(fields: Record<string, unknown>, systemPrompt: string): Role {
  if (!validateStrictRole(fields)) throw new Error(firstProblem(fields, validateStrictRole.errors ?? []));
  const list = (key: "tools" | "extensions" | "skills" | "mcps"): string[] =>
    (fields[key] ?? []).map((item) => item.trim());
  const role: Role = {
    name: fields.name.trim(),
    description: fields.description.trim(),
    ...(fields.modelClass && { modelClass: fields.modelClass }),
    tools: list("tools"),
    extensions: list("extensions"),
    skills: list("skills"),
    mcps: list("mcps"),
    systemPrompt,
  };
  // The rules `strict-role/mcps-differ-trimmed` and `strict-role/prompt-required`.
  if (new Set(role.mcps).size < role.mcps.length) throw new Error(duplicateServers);
  if (systemPrompt === "") throw new Error("system prompt must be non-empty text.");
  return role;
}

const duplicateServers = "mcps contains duplicate MCP server names.";

function firstProblem(fields: Record<string, unknown>, problems: SchemaProblem[]): string {
  if ("isolation" in fields)
    return 'Role isolation is retired; select mode "isolated" on delegate_task instead.';
  const { keys, enums } = strictRoleTables;
  // An unknown key is not in this order, and so comes first.
  const rank = (problem: SchemaProblem): number =>
    ["modelClass", ...keys].indexOf(String(pathOf(problem)[0]));
  const first = problems.reduce((best, each) => (rank(each) < rank(best) ? each : best));
  const path = pathOf(first);
  const [key] = path;
  const value = valueAt(fields, path);

  if (first.keyword === "additionalProperties") {
    const hint = key === "model" && value ? ` To use ${shown(value)}, route a modelClass to it.` : "";
    return `unknown Role frontmatter key ${JSON.stringify(key)}; expected ${keys.join(", ")}.${hint}`;
  }
  if (key === "modelClass") return `modelClass must be one of ${enums.modelClass.join(", ")}.`;
  if (key === "name" || key === "description")
    return typeof value === "string" && /\p{Cc}/u.test(value)
      ? `${key} must not contain C0/C1 control characters.`
      : `${key} must be non-empty text.`;
  if (first.keyword === "required") return `${key} is required.`;
  if (first.keyword === "uniqueItems") return duplicateServers;
  return `${listProblem(path, value)}.`;
}
