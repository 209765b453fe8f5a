// A wait knows only the children that have started.
import { hostWithControls } from "../controls.js";

export default hostWithControls({
  wait(run, call) {
    if (run.state === "queued") throw new Error("No such child is running.");
    return super.wait(run, call);
  },
});
