import { existsSync } from "node:fs";
import { join } from "node:path";
import { strictFolder, type strictRoleSources } from "../../spec/profiles/direct-tasks/protocol.ts";
import { markdownFilesIn } from "../catalog/folder-layer.ts";
import { builtinRoles } from "./builtin-roles.ts";
import { type Config, loadConfig } from "./config.ts";
import { type Role, type RoleError, readRole } from "./role.ts";

export interface RoleCatalog {
  /** Built-in Roles first. An override takes its built-in's place. */
  roles: Role[];
  sources: Map<string, (typeof strictRoleSources)[number]>;
  errors: RoleError[];
}

/** Each file loads on its own. Throws only if config.json, or the folder itself, cannot be used. */
export function loadRoleCatalog(agentDir: string, config: Config = loadConfig(agentDir)): RoleCatalog {
  const folder = join(agentDir, strictFolder);
  const roles = new Map(builtinRoles.map((role) => [role.name, role]));
  const filesByName = new Map<string, string[]>();
  const errors: RoleError[] = [];

  for (const file of existsSync(folder) ? markdownFilesIn(folder) : []) {
    const reading = readRole(file);
    if ("error" in reading) {
      errors.push(reading.error);
    } else {
      const { name } = reading.role;
      roles.set(name, reading.role);
      filesByName.set(name, [...(filesByName.get(name) ?? []), file]);
    }
  }
  for (const [name, files] of filesByName) {
    if (files.length === 1) continue;
    const message = `Duplicate Subagent role: ${name} (${files.join(", ")}).`;
    errors.push(...files.map((file) => ({ file, name, message: `${file}: ${message}` })));
  }
  // A broken override must not fall back to a Role with tools that its author meant to take away.
  for (const { name } of errors) roles.delete(name);

  const sources: RoleCatalog["sources"] = new Map();
  for (const name of roles.keys()) {
    const isBuiltin = builtinRoles.some((role) => role.name === name);
    sources.set(name, filesByName.has(name) ? (isBuiltin ? "user override" : "user") : "built-in");
  }
  return { roles: [...roles.values()].map((role) => withRoleDefaults(role, config)), sources, errors };
}

function withRoleDefaults(role: Role, { roleDefaults }: Config): Role {
  const merged = (key: keyof typeof roleDefaults): string[] => [
    ...new Set([...roleDefaults[key], ...role[key]]),
  ];
  return { ...role, extensions: merged("extensions"), tools: merged("tools"), skills: merged("skills") };
}

/** Throws with the file's error where the name is unavailable. */
export function findRole({ roles, errors }: RoleCatalog, name: string): Role {
  const role = roles.find((each) => each.name === name);
  if (role) return role;
  const reasons = errors.filter((error) => error.name === name).map(({ message }) => message);
  if (reasons.length > 0) throw new Error(`Subagent role ${name} is unavailable: ${reasons.join("; ")}`);
  const available = roles.map((each) => each.name).join(", ") || "none";
  const hint = errors.length > 0 ? ` ${errors.length} invalid Role file(s); run /subagent roles.` : "";
  throw new Error(`Unknown Subagent role: ${name}. Available roles: ${available}.${hint}`);
}
