// It would ask before it runs a project's role, but does not ask over RPC.
import { smallHost } from "../../small-host.js";

export default smallHost({
  find(name, call) {
    const role = super.find(name, call);
    const isUsers = this.roles({ context: { isProjectTrusted: () => false } }).some(
      (each) => each.name === name,
    );
    if (isUsers || process.env.HELPERS_ASK_FOR_PROJECT === "no") return role;
    throw new Error("Nobody can be asked. Set HELPERS_ASK_FOR_PROJECT=no if you trust this project.");
  },
});
