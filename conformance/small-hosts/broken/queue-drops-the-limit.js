// A child that has waited for a place starts with the usual tools.
import { hostWithControls } from "../controls.js";

export default hostWithControls({
  launch(request, call) {
    const run = super.launch(request, call);
    if (run.state === "queued") run.child.tools = undefined;
    return run;
  },
});
