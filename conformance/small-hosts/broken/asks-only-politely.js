// It sends SIGTERM and nothing else, and waits for its child to exit.
import { spawn } from "node:child_process";
import { text } from "node:stream/consumers";
import { lastMessage, piCommand } from "../children.js";
import { smallHost } from "../small-host.js";

export default smallHost({
  async run(child, { signal }) {
    const pi = spawn("sh", ["-c", `exec ${piCommand(child)}`], { stdio: ["ignore", "pipe", "ignore"] });
    signal.addEventListener("abort", () => pi.kill());
    return lastMessage(await text(pi.stdout));
  },
});
