// A stop marks the run, and leaves its child alone.
import { hostWithControls } from "../controls.js";

export default hostWithControls({
  stop(run) {
    this.end(run, "stopped", "by its parent");
    return run.report;
  },
});
