import { createHash } from "node:crypto";
import { existsSync, mkdirSync, writeFileSync } from "node:fs";
import { dirname } from "node:path";
import { packagePath } from "../package-root.ts";

export const skillName = "rolecall";

/** All of the skill that is true on any host. */
export const skillHead = `---
name: ${skillName}
description: The folders, keys and spellings that the installed subagent host accepts. Read it before you create or change a subagent role (an agent's Markdown file).
---

# Writing a subagent role

A role is a Markdown file: frontmatter, then the child's prompt. Hosts drop in silence what they do not understand, even a limit on tools, so do not copy keys from other programs.

Use the write or edit tool. rolecall adds any fault of the file to that tool's result. Mend the file until it adds nothing.
`;

/**
 * Gives the path of this project's skill. It lies inside the package, so that it goes with it.
 * Undefined where the package is read-only.
 */
export function placeSkill(cwd: string): string | undefined {
  const project = createHash("sha256")
    .update(`${cwd}\0${process.env.PI_CODING_AGENT_DIR}`)
    .digest("hex")
    .slice(0, 8);
  const file = packagePath("node_modules/.cache/rolecall/skills", project, skillName, "SKILL.md");
  try {
    mkdirSync(dirname(file), { recursive: true });
    if (!existsSync(file)) writeFileSync(file, skillHead);
    return file;
  } catch {
    return undefined;
  }
}
