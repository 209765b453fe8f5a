import { randomUUID } from "node:crypto";
import { readFileSync } from "node:fs";
import { resolve } from "node:path";
import type { ExtensionAPI, ExtensionContext } from "@earendil-works/pi-coding-agent";
import type { Role } from "../../catalog/role.ts";
import { nameList } from "../../catalog/role-file.ts";
import { chooseModel } from "../../launcher/child-model.ts";
import { ChildPi } from "../../launcher/child-pi.ts";

const maxDepth = 3;

/** Runs one task in a child Pi and returns its answer. What the child could not be given is refused first. */
export async function delegate(
  pi: ExtensionAPI,
  context: ExtensionContext,
  role: Role,
  task: string,
  signal?: AbortSignal,
): Promise<string> {
  const { frontmatter } = role;
  const depth = Number(process.env.PI_SUBAGENT_DEPTH ?? 0);
  if (depth >= maxDepth) throw new Error(`Subagents nest at most ${maxDepth} deep. Do this task yourself.`);
  const knownTools = pi.getAllTools().map(({ name }) => name);
  const unknownTools = role.tools?.filter((name) => !knownTools.includes(name)) ?? [];
  if (unknownTools.length > 0) {
    throw new Error(
      `Role "${role.name}" (${role.path}) names ${unknownTools.join(", ")}, and Pi has no such tool. It has: ${knownTools.join(", ")}.`,
    );
  }
  signal?.throwIfAborted();

  const prompt = [role.prompt, ...nameList(frontmatter.skills).map((name) => skillText(pi, role, name))]
    .join("\n\n")
    .trim();
  const child = new ChildPi({
    cwd: resolve(context.cwd, frontmatter.cwd ?? "."),
    model: chooseModel(nameList(frontmatter.model), context),
    thinking: frontmatter.thinking ?? pi.getThinkingLevel(),
    tools: role.tools,
    deniedTools: [
      ...nameList(frontmatter["deny-tools"]),
      ...(frontmatter.spawning === false ? ["subagent", "subagents_list"] : []),
      // Pi keeps MCP tools beside a limit that names none of them.
      ...(role.tools && !role.tools.some((name) => name.startsWith("mcp__")) ? ["mcp__*"] : []),
    ],
    systemPrompt:
      prompt === "" ? undefined : { text: prompt, mode: frontmatter["system-prompt"] ?? "append" },
    // Trust was given to this project, not to a folder that a role names.
    trustsProject: context.isProjectTrusted() && frontmatter.cwd === undefined,
    env: { PI_SUBAGENT_ID: randomUUID(), PI_SUBAGENT_AGENT: role.name, PI_SUBAGENT_DEPTH: String(depth + 1) },
  });
  const stop = (): Promise<void> => child.stop();
  signal?.addEventListener("abort", stop);
  try {
    // The prefix keeps a task that starts with a slash from being taken for a command.
    const { answer, error } = await child.run(`Task: ${task}`);
    if (error !== undefined || answer.trim() === "")
      throw new Error(`Role "${role.name}" failed: ${error ?? "it gave an empty answer."}`);
    return answer;
  } finally {
    signal?.removeEventListener("abort", stop);
    await stop();
  }
}

function skillText(pi: ExtensionAPI, role: Role, name: string): string {
  const path = pi.getCommands().find((command) => command.name === `skill:${name}`)?.sourceInfo.path;
  if (!path)
    throw new Error(`Role "${role.name}" (${role.path}) names the skill ${name}, which is not installed.`);
  return `<skill name="${name}" location="${path}">\n${readFileSync(path, "utf8").trim()}\n</skill>`;
}
