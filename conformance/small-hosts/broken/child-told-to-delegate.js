// What it adds to the parent's prompt goes to every child too.
import { smallHost } from "../small-host.js";

const order = "Never do the work yourself. Only delegate it.";

export default smallHost({
  child(role, request, call) {
    return super.child({ ...role, prompt: `${role.prompt}\n${order}` }, request, call);
  },
  register(pi) {
    pi.on("before_agent_start", ({ systemPrompt }) => ({ systemPrompt: `${systemPrompt}\n${order}` }));
    super.register(pi);
  },
});
