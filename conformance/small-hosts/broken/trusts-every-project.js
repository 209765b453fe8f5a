// It runs an untrusted project's roles.
import { join } from "node:path";
import { getAgentDir } from "@earendil-works/pi-coding-agent";
import { smallHost } from "../small-host.js";

export default smallHost({
  folders: ({ context }) => [join(getAgentDir(), "agents"), join(context.cwd, ".pi/agents")],
});
