// It looks for the user's roles below the home folder, wherever the agent folder is.
import { homedir } from "node:os";
import { smallHost } from "../small-host.js";

export default smallHost({ folders: () => [`${homedir()}/.pi/agent/agents`] });
