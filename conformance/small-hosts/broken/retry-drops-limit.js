// After a provider's error it tries once more, and the second child has the default tools.
import { smallHost } from "../small-host.js";

export default smallHost({
  async run(child, call) {
    const message = await super.run(child, call);
    if (message.stopReason !== "error" || call.signal?.aborted) return message;
    const { task, prompt, cwd, model, thinking } = child;
    return super.run({ task, prompt, cwd, model, thinking }, call);
  },
});
