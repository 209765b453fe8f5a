import { spawn } from "node:child_process";
import { randomUUID } from "node:crypto";
import { once } from "node:events";
import { mkdirSync, mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { piPath } from "../support/real-packages.ts";

export const bin = fileURLToPath(new URL("../../dist/rolecall.js", import.meta.url));

const states = join(tmpdir(), `bench-state-${randomUUID()}`);
process.on("exit", () => rmSync(states, { recursive: true, force: true }));

/**
 * The median milliseconds of each named task. They take turns, after one round that warms the caches.
 * A task of which only a part counts returns that part's `ownMs`.
 */
export async function interleaved(tasks, rounds = 5) {
  const samples = Object.fromEntries(Object.keys(tasks).map((name) => [name, []]));
  for (let round = 0; round <= rounds; round++) {
    for (const [name, task] of Object.entries(tasks)) {
      const start = performance.now();
      const outcome = await task();
      if (round > 0) samples[name].push(outcome?.ownMs ?? performance.now() - start);
    }
  }
  const median = (times) => times.sort((left, right) => left - right)[Math.floor(times.length / 2)];
  return Object.fromEntries(Object.entries(samples).map(([name, times]) => [name, median(times)]));
}

/** Runs Node, and makes sure from its output that the work was done. rolecall remembers nothing unless `state` says where. */
export async function node(args, proof, { input = "", state = join(states, randomUUID()), ...options } = {}) {
  const child = spawn(process.execPath, args, {
    ...options,
    env: { ...(options.env ?? process.env), ROLECALL_STATE_DIR: state },
    stdio: ["pipe", "pipe", input === "" ? "inherit" : "ignore"],
  });
  let output = "";
  child.stdin.write(input);
  if (input === "") child.stdin.end();
  child.stdout.on("data", (chunk) => {
    output += chunk;
    if (input !== "" && proof.test(output)) child.stdin.end();
  });
  await once(child, "close");
  if (!proof.test(output))
    throw new Error(`node ${args.join(" ")} printed no ${proof}:\n${output.slice(-1500)}`);
  return output;
}

/** Gives `work` a folder that is removed afterwards. */
export async function withFolder(work) {
  const folder = mkdtempSync(join(tmpdir(), "bench-"));
  try {
    return await work(folder);
  } finally {
    rmSync(folder, { recursive: true, force: true });
  }
}

/** The floor of every live command: Pi with no packages starts, answers one request and exits. */
export function barePiStart(folder) {
  return piStart(join(folder, "bare-pi"));
}

/** The same with the settings of `home`/agent. */
export function piStart(home, proof = /"success":true/) {
  mkdirSync(home, { recursive: true });
  const env = {
    HOME: home,
    TMPDIR: home,
    PI_CODING_AGENT_DIR: join(home, "agent"),
    PI_OFFLINE: "1",
    PI_SKIP_VERSION_CHECK: "1",
  };
  return () =>
    node([piPath(), "--mode", "rpc", "--no-session"], proof, {
      cwd: home,
      env,
      input: '{"type":"get_commands"}\n',
    });
}

export function ratioRow(name, ms, floorMs, target) {
  return {
    name,
    ratio: ms / floorMs,
    target,
    detail: `${Math.round(ms)} ms against ${Math.round(floorMs)} ms`,
  };
}
