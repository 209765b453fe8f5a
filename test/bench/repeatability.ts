import { spawn } from "node:child_process";
import { piPath, realHosts } from "../support/real-packages.ts";
import { bin, node } from "./measure.ts";

const runs = 20;

async function distinctResults(host) {
  const seen = new Set();
  for (let run = 0; run < runs; run++) {
    // Every other run shares the machine with a busy loop, which ends by itself if this process dies.
    const busy =
      run % 2 === 1
        ? spawn(process.execPath, ["-e", "for (const end = Date.now() + 3e5; Date.now() < end; );"])
        : undefined;
    const output = await node(
      [bin, "test", "host", host, "--pi", piPath(), "--format", "json"],
      /"summary"/,
    ).finally(() => busy?.kill());
    seen.add(JSON.stringify(JSON.parse(output).results.map(({ id, status, cause }) => [id, status, cause])));
  }
  return seen.size;
}

export default async function repeatability() {
  const rows = [];
  for (const [name, host] of [
    ["reference:role-packs", "reference:role-packs"],
    ["pi-subagents", realHosts()["pi-subagents"]],
  ]) {
    rows.push({
      name: `distinct results of ${name}`,
      ratio: await distinctResults(host),
      target: 1,
      detail: `${runs} runs in a row, half with a busy core`,
    });
  }
  return rows;
}
