// The ways in which a small host runs a child. Each returns the child's last message.
import { spawn } from "node:child_process";
import { mkdtempSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { text } from "node:stream/consumers";
import {
  createAgentSession,
  DefaultResourceLoader,
  getAgentDir,
  SessionManager,
} from "@earendil-works/pi-coding-agent";

/** `extension` registers the host's own tools in the child, which loads no other unless `loadsExtensions`. */
export async function runInProcess(
  { task, prompt, cwd, tools, model, thinking, extension, loadsExtensions, onSession },
  signal,
) {
  const resourceLoader = new DefaultResourceLoader({
    cwd,
    agentDir: getAgentDir(),
    noExtensions: !loadsExtensions,
    extensionFactories: extension ? [extension] : [],
    appendSystemPromptOverride: () => [prompt],
  });
  await resourceLoader.reload();
  const sessionManager = SessionManager.inMemory(cwd);
  const options = { cwd, tools, model, thinkingLevel: thinking, resourceLoader, sessionManager };
  const { session } = await createAgentSession(options);
  if (signal?.aborted) return { stopReason: "aborted" };
  signal?.addEventListener("abort", () => session.abort());
  onSession?.(session);
  await session.prompt(task, { expandPromptTemplates: false });
  return session.messages.findLast(({ role }) => role === "assistant") ?? {};
}

/** A shell command that runs the child as a Pi of its own, and prints its events. */
export function piCommand({ task, prompt, tools, model, thinking }) {
  const folder = mkdtempSync(join(tmpdir(), "small-host-"));
  writeFileSync(join(folder, "task"), task);
  writeFileSync(join(folder, "prompt"), prompt);
  const limit = tools.length > 0 ? `--tools '${tools.join(",").replaceAll("'", "")}'` : "--no-tools";
  const choices = `--model ${model.provider}/${model.id} --thinking ${thinking} ${limit}`;
  return `pi --mode json -p --no-session --no-extensions ${choices} --append-system-prompt '${folder}/prompt' < '${folder}/task'`;
}

export function lastMessage(events) {
  const ends = events.split("\n").filter((line) => line.startsWith('{"type":"message_end"'));
  return ends.map((line) => JSON.parse(line).message).findLast(({ role }) => role === "assistant") ?? {};
}

export async function runAsProcess(child, signal) {
  const pi = spawn("sh", ["-c", `exec ${piCommand(child)}`], {
    cwd: child.cwd,
    stdio: ["ignore", "pipe", "ignore"],
  });
  signal?.addEventListener("abort", () => pi.kill("SIGKILL"));
  return lastMessage(await text(pi.stdout));
}
