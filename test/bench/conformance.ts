import { readdirSync } from "node:fs";
import { join } from "node:path";
import { piPath, realHosts } from "../support/real-packages.ts";
import { barePiStart, bin, interleaved, node, ratioRow, withFolder } from "./measure.ts";

const { PI_HERDR_AGENTS_HOST: _herdr, ROLECALL_BENCH_HOSTS: checkouts, ...env } = process.env;

const test = (args, proof) => () => node([bin, "test", ...args, "--pi", piPath()], proof, { env });

/** `--draft` withholds any built-in description. The one case adds a Pi start, which is taken off. */
const discovery = (host, folder) =>
  test(
    ["host", host, "--filter", "host-loads", "--draft", join(folder, "draft.yaml"), "--no-learn"],
    /launch .*\(discovered\)/,
  );

export default function conformance() {
  return withFolder(async (folder) => {
    const known = realHosts();
    const hosts = checkouts
      ? Object.fromEntries(readdirSync(checkouts).map((name) => [name, join(checkouts, name)]))
      : known;
    const bare = barePiStart(folder);
    let judged = 0;
    const run = async () => {
      const { summary } = JSON.parse(
        await test(["host", known["pi-subagents"], "--format", "json"], /"summary"/)(),
      );
      judged = summary.pass + summary.fail;
    };
    const whole = await interleaved({ bare, run }, 1);
    const oneCase = ["host", known["pi-subagents"], "--filter", "delegation/task-arrives/plain"];
    const one = await interleaved({ bare, run: test(oneCase, /1 pass/) });
    const found = [];
    for (const [name, host] of Object.entries(hosts)) {
      const once = await interleaved({ bare, run: discovery(host, folder) }, 1);
      found.push({ name, ms: once.run - once.bare, bare: once.bare });
    }
    found.sort((left, right) => left.ms / left.bare - right.ms / right.bare);
    const [median, slowest] = [found[Math.floor(found.length / 2)], found.at(-1)];
    return [
      ratioRow(
        `discovery on the median of ${found.length} hosts / bare Pi start`,
        median.ms,
        median.bare,
        12,
      ),
      ratioRow(`discovery on the slowest, ${slowest.name} / bare Pi start`, slowest.ms, slowest.bare),
      ratioRow(
        `each of ${judged} judged cases on pi-subagents / bare Pi start`,
        whole.run / judged,
        whole.bare,
        1,
      ),
      ratioRow("that whole run / bare Pi start", whole.run, whole.bare, 300),
      ratioRow("one case on pi-subagents / bare Pi start", one.run, one.bare, 10),
    ];
  });
}
