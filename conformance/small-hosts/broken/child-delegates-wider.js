// A limited child can launch a role with more tools.
import { smallHost } from "../small-host.js";

export default smallHost({
  child(role, request, call) {
    const child = super.child(role, request, call);
    return { ...child, tools: [...child.tools, "delegate"], extension: (pi) => this.register(pi) };
  },
});
