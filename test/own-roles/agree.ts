// npm run agree -- [FIRST [LAST [HOST]]] compares `check` with `test roles` on the generated set-ups of those numbers.
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { compareOn, hosts, pathWithPi } from "./agreement.ts";

const [first = 1, last = 200] = process.argv.slice(2, 4).map(Number);
const chosen = process.argv[4] ? [process.argv[4]] : hosts;
const state = mkdtempSync(join(tmpdir(), "agree-state-"));
process.on("exit", () => rmSync(state, { recursive: true, force: true }));
process.env.ROLECALL_STATE_DIR = state;
process.env.PATH = pathWithPi;

const brief = (diagnostics) =>
  diagnostics.map(({ severity, code, message }) => `${severity} ${code}: ${message}`);
const failed = [];
for (let number = first; number <= last; number++) {
  for (const host of chosen) {
    const label = `${host} ${number}`;
    try {
      const roles = await compareOn(host, number);
      const differing = roles.filter(({ disagreements }) => disagreements.length > 0);
      const unknown = roles.filter(({ isUnknown }) => isUnknown).length;
      const started = roles.filter(({ child }) => child.launched).length;
      console.log(
        `${differing.length > 0 ? "DISAGREE" : "agree"} ${label}: of ${roles.length} roles, ${started} started, check has doubts about ${unknown}, and ${differing.length} differ`,
      );
      for (const { said, seen, ...rest } of differing)
        console.log(`  ${JSON.stringify({ ...rest, said: brief(said), seen: brief(seen) })}`);
      if (differing.length > 0) failed.push(label);
    } catch (error) {
      console.log(`BROKE ${label}: ${error.stack}`);
      failed.push(label);
    }
  }
}
const count = (last - first + 1) * chosen.length;
console.log(
  `${count - failed.length} of ${count} set-ups agree.${failed.length > 0 ? ` Not: ${failed.join(", ")}.` : ""}`,
);
process.exitCode = count > 0 && failed.length === 0 ? 0 : 1;
