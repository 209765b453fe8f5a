// A message to a child that has not started is accepted, and dropped.
import { hostWithControls } from "../controls.js";

export default hostWithControls({
  write(run, message) {
    return run.session ? super.write(run, message) : "The message is queued.";
  },
});
