// A stop takes the newest run out of the queue, whichever it names.
import { hostWithControls } from "../controls.js";

export default hostWithControls({
  stop(run) {
    this.runs = this.runs.filter(
      (each) => each === run || each !== this.runs.findLast(({ state }) => state === "queued"),
    );
    return super.stop(run);
  },
});
