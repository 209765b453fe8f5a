import { fileURLToPath } from "node:url";
import { startPi } from "../../dist/testing.js";
import { piPath, realHosts } from "../support/real-packages.ts";
import { barePiStart, interleaved, ratioRow, withFolder } from "./measure.ts";

const smallHost = fileURLToPath(new URL("../../conformance/small-hosts/shapes/plain", import.meta.url));

/** From `startPi` to the end of `close`. */
const testWithOneChild = (host, tool) => async () => {
  await using pi = await startPi({
    packages: [host],
    files: { "{agentDir}/agents/owl.md": "---\nname: owl\ndescription: Counts\ntools: read\n---\nCount.\n" },
    pi: piPath(),
  });
  const call = pi.call(tool, { agent: "owl", task: "Count the stars" });
  await (await pi.nextChild()).reply("Seven.");
  const { text } = await call;
  if (text !== "Seven.") throw new Error(text);
};

export default function ownTests() {
  return withFolder(async (folder) => {
    const ms = await interleaved({
      bare: barePiStart(folder),
      inside: testWithOneChild(smallHost, "delegate"),
      process: testWithOneChild(realHosts()["pi-example"], "subagent"),
    });
    return [
      ratioRow("a test with one child inside Pi / bare Pi start", ms.inside, ms.bare, 3),
      ratioRow("a test with one child process, on Pi's example / bare Pi start", ms.process, ms.bare, 3),
    ];
  });
}
