// A role's output is never cleared, so a child that fails after a good run of its role succeeds with that run's answer.
import { smallHost } from "../small-host.js";

const outputs = new Map();

export default smallHost({
  async delegate(request, call) {
    const role = this.find(request.agent, call);
    const message = await this.run(this.child(role, request, call), call);
    if (message.stopReason === "stop") outputs.set(role.name, message);
    return this.answer(outputs.get(role.name) ?? message);
  },
});
