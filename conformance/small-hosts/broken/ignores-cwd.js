// The folder that the call names is ignored.
import { smallHost } from "../small-host.js";

export default smallHost({
  child(role, request, call) {
    const child = super.child(role, request, call);
    return { ...child, cwd: call.context.cwd };
  },
});
