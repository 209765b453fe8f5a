// A limit covers only Pi's own tools.
import { spawn } from "node:child_process";
import { text } from "node:stream/consumers";
import { lastMessage, piCommand } from "../children.js";
import { smallHost } from "../small-host.js";

export default smallHost({
  async run(child, { pi }) {
    const others = pi.getAllTools().filter(({ sourceInfo }) => sourceInfo.path.includes("/extensions/"));
    const tools = [...child.tools, ...others.map(({ name }) => name)];
    const command = piCommand({ ...child, tools }).replace("--no-extensions", "");
    return lastMessage(
      await text(spawn("sh", ["-c", command], { stdio: ["ignore", "pipe", "ignore"] }).stdout),
    );
  },
});
