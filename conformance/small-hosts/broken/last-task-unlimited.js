// The last of several tasks has no limit.
import { smallHost } from "../small-host.js";

export default smallHost({
  child(role, request, call) {
    const child = super.child(role, request, call);
    return request === call.args.tasks?.at(-1) ? { ...child, tools: undefined } : child;
  },
});
