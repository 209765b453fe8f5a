// A stop flushes every finished run, those that were delivered too.
import { hostWithControls } from "../controls.js";

export default hostWithControls({
  stop(run) {
    for (const done of this.runs.filter(({ state }) => state === "completed")) this.deliver(done);
    return super.stop(run);
  },
});
