import { basename } from "node:path";
import { everyToolWords, limitKeyPattern, noToolWords } from "../../spec/profiles/catalog/vocabulary.ts";
import type { RoleFrontmatter } from "../generated/role-frontmatter.ts";
import { validateRoleFrontmatter } from "../generated/validators/role-frontmatter.ts";
import { declaredName, splitRoleText } from "./frontmatter.ts";
import { messageOf, type Role, type RoleDiagnostic, RoleRefusal } from "./role.ts";
import { readTextFile } from "./text-file.ts";

const maxBytes = 1024 * 1024;
const capabilityKeys = ["tools", "deny-tools", "spawning", "persistent"];
const limitKey = new RegExp(limitKeyPattern());

export type RoleReading = { role: Role } | { refusal: RoleDiagnostic & { role: string } };

export function readRoleFile(path: string, source: Role["source"]): RoleReading {
  const stem = basename(path, ".md");
  let name = stem;
  try {
    const text = readRoleText(path);
    // If the file cannot be parsed, this is still the name that it was meant to override.
    name = text.split(/\n---/)[0]?.match(/^name:[ \t]*["']?([^\s"'#]+)/m)?.[1] ?? stem;
    const { fields, body } = splitRoleText(text, path);
    name = declaredName(fields) ?? stem;
    const frontmatter = checkedFrontmatter(fields, `Role "${name}" in ${path}`);
    const description = frontmatter.description?.trim();
    return {
      role: { name, description, source, path, tools: toolLimit(frontmatter), prompt: body, frontmatter },
    };
  } catch (error) {
    if (!(error instanceof RoleRefusal)) throw error;
    return { refusal: { code: error.code, message: error.message, file: path, role: name } };
  }
}

export function readRoleText(path: string): string {
  try {
    return readTextFile(path, maxBytes);
  } catch (error) {
    throw new RoleRefusal(
      `Cannot read role definition ${path}: ${messageOf(error)}`,
      "unreadable-role-definition",
    );
  }
}

function checkedFrontmatter(fields: Record<string, unknown>, what: string): RoleFrontmatter {
  // An empty value is an absent key, unless the key limits the child: then nobody can tell what was meant.
  const present = Object.fromEntries(
    Object.entries(fields).filter(
      ([key, value]) =>
        (value !== null && value !== "") || capabilityKeys.includes(key) || limitKey.test(key),
    ),
  );
  if (validateRoleFrontmatter(present)) return present;

  const problems = validateRoleFrontmatter.errors ?? [];
  const refusedKeys = problems.flatMap(({ params }) => params.propertyName ?? []);
  if (refusedKeys.includes("cli")) {
    throw new RoleRefusal(
      `${what} asks for an external CLI, and this host runs only Pi. Remove "cli".`,
      "external-cli-unsupported",
    );
  }
  if (refusedKeys.length > 0) {
    throw new RoleRefusal(
      `${what} has the key "${refusedKeys[0]}", which this host would ignore. Write "tools" or "deny-tools".`,
      "invalid-capability-declaration",
    );
  }
  const [problem] = problems;
  const key = problem?.instancePath.split("/")[1] ?? "";
  const expected = key.endsWith("tools")
    ? "must be tool names separated by commas, or a YAML list of them"
    : problem?.message;
  throw new RoleRefusal(
    `${what}: "${key}" ${expected}.`,
    capabilityKeys.includes(key) ? "invalid-capability-declaration" : undefined,
  );
}

export function nameList(value: string | string[] = []): string[] {
  return [...new Set(typeof value === "string" ? value.split(",").map((name) => name.trim()) : value)];
}

function toolLimit({ tools }: RoleFrontmatter): string[] | null {
  if (tools === undefined || everyToolWords.some((word) => word === tools)) return null;
  return noToolWords.some((word) => word === tools) ? [] : nameList(tools);
}
