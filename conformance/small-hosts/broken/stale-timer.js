// A timer goes on using the old session's context.
import { smallHost } from "../small-host.js";

export default smallHost({
  delegate(request, call) {
    // Set only as the session ends, or on a slow machine it would be due before that.
    call.pi.on("session_shutdown", () => {
      setTimeout(() => call.context.ui.setStatus("helpers", undefined), 1500);
    });
    return super.delegate(request, call);
  },
});
