import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { piPath, realHosts } from "../support/real-packages.ts";
import { barePiStart, bin, interleaved, node, ratioRow, withFolder } from "./measure.ts";

export default function ownRoles() {
  return withFolder(async (folder) => {
    const agentDir = join(folder, "own");
    mkdirSync(join(agentDir, "agents"), { recursive: true });
    writeFileSync(
      join(agentDir, "settings.json"),
      JSON.stringify({ packages: [realHosts()["pi-subagents"]] }),
    );
    for (let index = 0; index < 20; index++) {
      const text = `---\nname: r${index}\ndescription: Reads\ntools: read\nmodel: anthropic/claude-haiku-4-5\n---\nGo.\n`;
      writeFileSync(join(agentDir, "agents", `r${index}.md`), text);
    }
    const args = [bin, "test", "roles", "--agent-dir", agentDir, "--cwd", folder, "--pi", piPath()];
    const ms = await interleaved({
      bare: barePiStart(folder),
      roles: () => node(args, /20 of 20 roles started/),
    });
    return [ratioRow("test roles on 20 roles / bare Pi start", ms.roles, ms.bare, 40)];
  });
}
