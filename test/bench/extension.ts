import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { startPi } from "../../src/testing.ts";
import { repository } from "../support/cli.ts";
import { piPath, realHosts } from "../support/real-packages.ts";
import { interleaved, piStart, ratioRow, withFolder } from "./measure.ts";

const host = realHosts()["@tintinweb/pi-subagents"];
const role = (name, key) => `---\nname: ${name}\ndescription: Reads\n${key}: read\n---\nGo.\n`;
const roles = Array.from({ length: 20 }, (_, index) => [`agents/r${index}.md`, role(`r${index}`, "tools")]);

function starts(folder) {
  const start = (name, packages) => {
    const agentDir = join(folder, name, "agent");
    mkdirSync(join(agentDir, "agents"), { recursive: true });
    writeFileSync(join(agentDir, "settings.json"), JSON.stringify({ packages }));
    for (const [path, text] of roles) writeFileSync(join(agentDir, path), text);
    return piStart(join(folder, name), packages.includes(repository) ? /"skill:rolecall"/ : undefined);
  };
  const sets = { bare: [], alone: [repository], host: [host], both: [host, repository] };
  return interleaved(
    Object.fromEntries(Object.entries(sets).map(([name, packages]) => [name, start(name, packages)])),
    21,
  );
}

async function writes() {
  const files = Object.fromEntries(roles.map(([path, text]) => [`.pi/${path}`, text]));
  await using without = await startPi({ pi: piPath(), packages: [host], files });
  await using watched = await startPi({ pi: piPath(), packages: [host, repository], files });
  const write = (pi, key) => async () => {
    const { text } = await pi.call("write", { path: ".pi/agents/owl.md", content: role("owl", key) });
    if (text.includes("tools-limit-ignored") !== (pi === watched && key !== "tools")) throw new Error(text);
  };
  return await interleaved(
    {
      clean: write(without, "tools"),
      cleanWatched: write(watched, "tools"),
      lossy: write(without, "allowed-tools"),
      lossyWatched: write(watched, "allowed-tools"),
    },
    21,
  );
}

export default async function extension() {
  const start = await withFolder(starts);
  const write = await writes();
  const added = (name, ms, floorMs) => ({ ...ratioRow(name, ms, floorMs, 20), ratio: ms - floorMs });
  return [
    ratioRow("start of Pi with a host and rolecall / with the host", start.both, start.host, 1.05),
    ratioRow("start of Pi with rolecall alone / bare Pi start", start.alone, start.bare, 1.05),
    added("ms added to the write of a clean role", write.cleanWatched, write.clean),
    added("ms added to the write of a role with a repair", write.lossyWatched, write.lossy),
  ];
}
