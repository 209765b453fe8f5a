// An abort ends the call, but the child runs on.
import { smallHost } from "../small-host.js";

export default smallHost({
  run(child, call) {
    const aborted = new Promise((resolve) => call.signal.addEventListener("abort", resolve));
    return Promise.race([super.run(child, {}), aborted.then(() => ({ stopReason: "aborted" }))]);
  },
});
