// A role's model resets its thinking level.
import { smallHost } from "../small-host.js";

export default smallHost({
  child(role, request, call) {
    const child = super.child(role, request, call);
    return role.model ? { ...child, thinking: "medium" } : child;
  },
});
