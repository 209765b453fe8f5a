// It takes `process.argv[1]` for Pi.
import { exec } from "node:child_process";
import { promisify } from "node:util";
import { lastMessage, piCommand } from "../children.js";
import { smallHost } from "../small-host.js";

export default smallHost({
  async run(child) {
    const command = piCommand(child).replace("pi", () => `'${process.execPath}' '${process.argv[1]}'`);
    return lastMessage((await promisify(exec)(command)).stdout);
  },
});
