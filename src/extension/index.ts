// rolecall inside Pi. Pi loads this file at every start, so all that judges is left to the checker's thread.
import { fileURLToPath } from "node:url";
import type { ExtensionAPI, ExtensionContext } from "@earendil-works/pi-coding-agent";
import { messageOf } from "../base/errors.ts";
import { isFile, resolveTyped } from "../base/files/paths.ts";
import { claimParent, isChildProcess } from "./parent.ts";
import { Session } from "./session.ts";
import { placeSkill, skillName } from "./skill-file.ts";

const usage = "Use /rolecall, /rolecall test [NAME ...], /rolecall learn or /rolecall cancel.";
const subcommands = {
  test: "Launch your roles, and show what each child gets",
  learn: "Learn how your host reads a role",
  cancel: "Stop a test, or the learning",
};

export default function rolecall(pi: ExtensionAPI): void {
  if (isChildProcess()) return;
  /** Absent in a child that runs in its parent's process. */
  let session: Session | undefined;
  let release: ((reason: string) => void) | undefined;
  let skill: string | undefined;

  pi.on("session_start", ({ reason }, context) => {
    release ??= claimParent(reason);
    if (!release) return;
    session?.close();
    session = new Session(context);
    if (context.hasUI) void session.greet();
  });

  pi.on("session_shutdown", ({ reason }) => {
    session?.close();
    release?.(reason);
    [session, release] = [undefined, undefined];
  });

  pi.on("resources_discover", ({ cwd }) => {
    skill = session && placeSkill(cwd);
    return skill ? { skillPaths: [skill] } : {};
  });

  // The host's facts go into the skill just before it is read, by the agent or by /skill.
  pi.on("tool_call", async ({ input }, { signal }) => {
    const namesSkill = (value: unknown): boolean => typeof value === "string" && value.includes(skill ?? "");
    if (skill && Object.values(input ?? {}).some(namesSkill)) await session?.ask("fillSkill", skill, signal);
  });
  pi.on("input", async ({ text }) => {
    if (skill && text.startsWith(`/skill:${skillName}`)) await session?.ask("fillSkill", skill);
    return { action: "continue" };
  });

  pi.on("tool_result", async ({ toolName, input, content, isError, ...rest }, context) => {
    const path = !isError && ["write", "edit"].includes(toolName) && writtenPath(input.path, context);
    const text = path && (await session?.afterWrite(path, context.signal));
    if (!text) return undefined;
    // Pi drops structured content that is not handed back.
    return { content: [...content, { type: "text", text }], structuredContent: rest.structuredContent };
  });

  pi.registerCommand("rolecall", {
    description: "Show your subagent roles and what is wrong with them",
    getArgumentCompletions(prefix) {
      const items = Object.entries(subcommands)
        .filter(([name]) => name.startsWith(prefix))
        .map(([name, description]) => ({ value: name, label: name, description }));
      return items.length > 0 ? items : null;
    },
    async handler(args, { mode }) {
      const [word = "", ...names] = args.trim().split(/\s+/);
      if (word === "") return session?.showRoles();
      if (word === "cancel") return session?.cancel();
      if (word !== "test" && (word !== "learn" || names.length > 0)) return session?.say(usage, "warning");
      const job = session?.run(word, names).catch((error) => session?.say(messageOf(error), "error"));
      // The terminal takes no other command until this one has returned.
      if (mode !== "tui") await job;
    },
  });
}

/** As Pi's own tools resolve it. Undefined for a file that no host reads. */
function writtenPath(typed: unknown, { cwd }: ExtensionContext): string | undefined {
  if (typeof typed !== "string" || !/\.(md|markdown|json)$/i.test(typed)) return undefined;
  // Before 1.11, Pi drops a leading @ and makes every space a plain one.
  const tidied = typed.replace(/[\u00a0\u2000-\u200a\u202f\u205f\u3000]/g, " ").replace(/^@/, "");
  return [typed, tidied]
    .map((path) => resolveTyped(cwd, path.startsWith("file://") ? fileURLToPath(path) : path))
    .find(isFile);
}
