// The task is never sent.
import { smallHost } from "../small-host.js";

export default smallHost({
  child(role, request, call) {
    const child = super.child(role, request, call);
    return { ...child, task: "Begin." };
  },
});
