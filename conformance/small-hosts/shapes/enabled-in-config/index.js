// A role runs only once a file of the host names it.
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { getAgentDir } from "@earendil-works/pi-coding-agent";
import { smallHost } from "../../small-host.js";

export default smallHost({
  roles(call) {
    const file = join(getAgentDir(), "helpers.json");
    const { enabledAgents } = existsSync(file)
      ? JSON.parse(readFileSync(file, "utf8"))
      : { enabledAgents: [] };
    return super.roles(call).filter(({ name }) => enabledAgents.includes(name));
  },
});
