import { expect } from "vitest";
import { rolecall } from "../support/cli.ts";

export const heapCap = "--max-old-space-size=192";

// Far above what any of these takes, so that it stops only a hang.
export const deadlineMs = 120_000;

/** Runs the built command, which must end by itself within the cap on its heap. */
export async function capped(args, { cwd, env } = {}) {
  let timer = null;
  const run = await rolecall(args, {
    cwd,
    env: { NODE_OPTIONS: heapCap, ...env },
    onStart(child) {
      timer = setTimeout(() => child.kill("SIGKILL"), deadlineMs);
    },
  });
  clearTimeout(timer);
  expect(run.signal, run.stderr).toBeNull();
  return run;
}

/** The messages of `check`, by file. */
export async function messagesOf(args, cwd) {
  const { diagnostics } = (await capped(["check", "--format", "json", ...args], { cwd })).json();
  const messages = {};
  for (const { file, message } of diagnostics) messages[file] = [...(messages[file] ?? []), message];
  return messages;
}

export const numbered = (count, make) => Array.from({ length: count }, (_, index) => make(index));

export const role = (lines, prompt = "Go.\n") => `---\ndescription: Reads\n${lines}\n---\n${prompt}`;
