// A child that fails keeps its place, and so does one that is stopped.
import { hostWithControls } from "../controls.js";

export default hostWithControls({
  isFull() {
    return this.runs.filter(({ state }) => state !== "queued" && state !== "completed").length >= 4;
  },
});
