// A role with a model has no limit.
import { smallHost } from "../small-host.js";

export default smallHost({
  child(role, request, call) {
    const child = super.child(role, request, call);
    return role.model ? { ...child, tools: undefined } : child;
  },
});
