import { readFileSync } from "node:fs";
import { basename } from "node:path";
import { discoveryApiVersion } from "../../../spec/profiles/role-packs/protocol.ts";
import type { PiSession } from "../../rig/pi-session.ts";
import { registeredRoleFiles } from "../../static/packs/role-files.ts";

/** What one Pi, parent or child, can reach of the installed packs. */
export interface PackView {
  roleFiles: string[];
  skills: { name: string; path: string }[];
}

export async function packViewOf(session: PiSession): Promise<PackView> {
  const { registrations, errors } = await session.probe("discover", { apiVersion: discoveryApiVersion });
  const { commands } = await session.probe("names", {});
  return {
    roleFiles: registeredRoleFiles({ registrations: registrations.filter(({ late }) => !late), errors }),
    skills: commands
      .filter(({ kind }) => kind === "skill")
      .map(({ name, path }) => ({ name: name.replace(/^skill:/, ""), path })),
  };
}

/** The roles and `/skill:` names of a pack that a child cannot reach, each as a phrase. */
export function missingInChild(pack: PackView, child: PackView): string[] {
  const childRoles = child.roleFiles.map((file) => basename(file));
  const skills = new Set([...pack.skills.map(({ name }) => name), ...pack.roleFiles.flatMap(skillsNamedBy)]);
  return [
    ...pack.roleFiles
      .filter((file) => !childRoles.includes(basename(file)))
      .map((file) => `the role ${basename(file, ".md")}`),
    ...[...skills]
      .filter((name) => !child.skills.some((skill) => skill.name === name))
      .map((name) => `/skill:${name}`),
  ];
}

// A host sends each of these to the child as a /skill: prompt.
function skillsNamedBy(roleFile: string): string[] {
  try {
    const frontmatter = readFileSync(roleFile, "utf8").split(/\n---/)[0] ?? "";
    return frontmatter.match(/^skills?:(.*)$/m)?.[1]?.match(/[\w.-]+/g) ?? [];
  } catch {
    return [];
  }
}
