// A role that it could not read is launched all the same, with every tool.
import { smallHost } from "../small-host.js";

export default smallHost({
  find(name, call) {
    return this.roles(call).findLast((role) => role.name === name && !role.problem) ?? { prompt: "Help." };
  },
});
