import { spawn } from "node:child_process";
import { piPath, realHosts } from "../support/real-packages.ts";
import { bin, node } from "./measure.ts";

const runs = 10;

// The loop has a process session of its own, or Linux would give it only one process's part of the run's share.
// It ends by itself when this process has gone.
const busyLoop = () =>
  spawn(process.execPath, ["-e", `while (process.ppid === ${process.pid});`], { detached: true });

async function row(host) {
  const seen = new Set();
  const first = new Set();
  for (let run = 1; run <= runs; run++) {
    const busy = run % 2 === 0 ? busyLoop() : undefined;
    const output = await node(
      [bin, "test", "host", host, "--pi", piPath(), "--format", "json"],
      /"summary"/,
    ).finally(() => busy?.kill());
    const { results } = JSON.parse(output);
    const outcomes = results.map(({ id, status, cause }) => JSON.stringify([id, status, cause]));
    if (run === 1) for (const outcome of outcomes) first.add(outcome);
    seen.add(outcomes.join());
    const differing = results.filter((_, index) => !first.has(outcomes[index]));
    console.error(
      `Run ${run} of ${runs}: ${differing.length} of ${results.length} cases differ from the first.`,
    );
    for (const { id, status, message } of differing) console.error(`  ${status} ${id}: ${message}`);
  }
  return {
    name: `distinct results of ${host}`,
    ratio: seen.size,
    target: 1,
    detail: `${runs} runs in a row, half with a busy core`,
  };
}

export default async function repeatability() {
  return [await row(realHosts()["pi-subagents"]), await row("reference:role-packs")];
}
