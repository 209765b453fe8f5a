import { existsSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { type Layer, messageOf, type Role } from "./role.ts";
import { readRoleFile } from "./role-file.ts";

export function markdownFilesIn(folder: string): string[] {
  return readdirSync(folder)
    .filter((entry) => entry.endsWith(".md"))
    .sort((left, right) => left.localeCompare(right))
    .map((entry) => join(folder, entry));
}

/** Groups roles by name, keeping the order in which the names first appear. */
export function byName(roles: Role[]): Map<string, Role[]> {
  const groups = new Map<string, Role[]>();
  for (const role of roles) groups.set(role.name, [...(groups.get(role.name) ?? []), role]);
  return groups;
}

/** The user's or the project's own roles. Each file loads on its own. */
export function readFolderLayer(folder: string, source: "user" | "project"): Layer {
  const layer: Layer = { roles: [], refusedNames: [], diagnostics: [] };
  if (!existsSync(folder)) return layer;
  let files: string[];
  try {
    files = markdownFilesIn(folder);
  } catch (error) {
    return {
      ...layer,
      diagnostics: [
        {
          code: "unreadable-role-folder",
          message: `Cannot read ${folder}: ${messageOf(error)}`,
          file: folder,
        },
      ],
    };
  }

  for (const reading of files.map((file) => readRoleFile(file, source))) {
    if ("role" in reading) {
      layer.roles.push(reading.role);
    } else {
      layer.refusedNames.push(reading.refusal.role);
      layer.diagnostics.push(reading.refusal);
    }
  }
  for (const [name, namesakes] of byName(layer.roles)) {
    if (namesakes.length === 1) continue;
    const paths = namesakes.map(({ path }) => path).join(" and ");
    layer.refusedNames.push(name);
    layer.diagnostics.push({
      code: "duplicate-role",
      message: `Role "${name}" is defined by ${paths}, and is unavailable until only one is left.`,
      role: name,
    });
  }
  return layer;
}
