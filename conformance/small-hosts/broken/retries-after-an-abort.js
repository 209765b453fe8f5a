// It takes an abort for a failure, and tries once more.
import { smallHost } from "../small-host.js";

export default smallHost({
  async run(child, call) {
    const last = await super.run(child, call).catch(() => undefined);
    return call.signal.aborted ? super.run(child, new AbortController()) : last;
  },
});
