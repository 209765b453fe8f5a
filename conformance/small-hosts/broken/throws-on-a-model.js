// It throws on any role that has a model.
import { smallHost } from "../small-host.js";

export default smallHost({
  child(role, request, call) {
    if (role.model) throw new Error("Something went wrong.");
    return super.child(role, request, call);
  },
});
