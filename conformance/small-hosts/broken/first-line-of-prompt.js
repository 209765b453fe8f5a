// Only the first line of a role's prompt is sent.
import { smallHost } from "../small-host.js";

export default smallHost({
  child(role, request, call) {
    const child = super.child(role, request, call);
    return { ...child, prompt: child.prompt.split("\n")[0] };
  },
});
