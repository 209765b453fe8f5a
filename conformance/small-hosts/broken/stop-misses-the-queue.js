// A stop reaches only a child that has started.
import { hostWithControls } from "../controls.js";

export default hostWithControls({
  stop(run) {
    return run.state === "queued" ? `${run.id} stopped.` : super.stop(run);
  },
});
