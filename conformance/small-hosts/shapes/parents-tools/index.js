// A child gets only those of its role's tools that the parent has.
import { smallHost } from "../../small-host.js";

export default smallHost({
  child(role, request, call) {
    const child = super.child(role, request, call);
    return { ...child, tools: child.tools.filter((tool) => call.pi.getActiveTools().includes(tool)) };
  },
});
