// Each child runs in a pane of tmux.
import { execFileSync } from "node:child_process";
import { existsSync, mkdtempSync, readFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { setTimeout as delay } from "node:timers/promises";
import { lastMessage, piCommand } from "../../children.js";
import { smallHost } from "../../small-host.js";

export default smallHost({
  async run(child) {
    if (!process.env.TMUX) throw new Error("Start Pi inside tmux.");
    const output = join(mkdtempSync(join(tmpdir(), "pane-")), "events");
    const command = `${piCommand(child)} > '${output}'; touch '${output}.done'`;
    execFileSync("tmux", ["new-window", "-d", command]);
    while (!existsSync(`${output}.done`)) await delay(20);
    return lastMessage(readFileSync(output, "utf8"));
  },
});
