// Each child runs in a pane of Herdr.
import { execFileSync } from "node:child_process";
import { existsSync, mkdtempSync, readFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { setTimeout as delay } from "node:timers/promises";
import { lastMessage, piCommand } from "../../children.js";
import { smallHost } from "../../small-host.js";

export default smallHost({
  async run(child) {
    if (!process.env.HERDR_ENV) throw new Error("Start Pi inside Herdr.");
    const output = join(mkdtempSync(join(tmpdir(), "pane-")), "events");
    const command = `${piCommand(child)} > '${output}'; touch '${output}.done'`;
    const opened = JSON.parse(execFileSync("herdr", ["tab", "create"])).result;
    execFileSync("herdr", ["pane", "run", opened.root_pane.pane_id, command]);
    while (!existsSync(`${output}.done`)) await delay(20);
    return lastMessage(readFileSync(output, "utf8"));
  },
});
