// It joins the prompts of all roles of a name.
import { smallHost } from "../small-host.js";

export default smallHost({
  find(name, call) {
    const all = this.roles(call).filter((role) => role.name === name);
    return { ...super.find(name, call), prompt: all.map(({ prompt }) => prompt).join("\n") };
  },
});
