// A timer goes on using the old session's context.
import { smallHost } from "../small-host.js";

export default smallHost({
  delegate(request, call) {
    setTimeout(() => call.context.ui.setStatus("helpers", undefined), 1500);
    return super.delegate(request, call);
  },
});
