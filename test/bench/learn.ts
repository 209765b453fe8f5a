import { mkdirSync, readdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { piPath } from "../support/real-packages.ts";
import { barePiStart, bin, interleaved, node, ratioRow, withFolder } from "./measure.ts";

const roles = {
  reader: "description: Reads logs\ntools:\n  - read",
  critic: 'description: "Reviews: code"\nallowed-tools: read, grep\nthinking: high',
};

/** One run for each host, with nothing remembered. */
async function learning(host, folder) {
  const agentDir = join(folder, "agent");
  mkdirSync(join(agentDir, "agents"), { recursive: true });
  writeFileSync(join(agentDir, "settings.json"), JSON.stringify({ packages: [host] }));
  for (const [name, lines] of Object.entries(roles))
    writeFileSync(join(agentDir, "agents", `${name}.md`), `---\nname: ${name}\n${lines}\n---\nGo.\n`);
  const { bare } = await interleaved({ bare: barePiStart(folder) });
  const start = performance.now();
  await node(
    [bin, "learn", "--agent-dir", agentDir, "--cwd", folder, "--pi", piPath()],
    /host is remembered/,
    {
      env: { ...process.env, ROLECALL_STATE_DIR: join(folder, "state") },
    },
  );
  return [performance.now() - start, bare];
}

export default async function learn() {
  const checkouts = process.env.ROLECALL_BENCH_HOSTS;
  const name = "learn on the median host / bare Pi start";
  if (!checkouts) return [{ name, skipped: "ROLECALL_BENCH_HOSTS is not set" }];
  const rows = [];
  for (const each of readdirSync(checkouts)) {
    const [ms, bare] = await withFolder((folder) => learning(join(checkouts, each), folder));
    rows.push(ratioRow(`learn on ${each} / bare Pi start`, ms, bare));
  }
  const median = rows.toSorted((left, right) => left.ratio - right.ratio)[Math.floor(rows.length / 2)];
  return [...rows, { ...median, name, target: 60 }];
}
