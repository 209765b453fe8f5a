// A wait for a child that has not started returns at once.
import { hostWithControls } from "../controls.js";

export default hostWithControls({
  wait(run, call) {
    return run.state === "queued" ? "No output." : super.wait(run, call);
  },
});
