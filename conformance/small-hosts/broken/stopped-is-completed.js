// What a stopped child last said is delivered as its answer.
import { hostWithControls } from "../controls.js";

export default hostWithControls({
  stop(run) {
    run.stopper.abort();
    this.end(run, "completed", run.session.getLastAssistantText());
    return `${run.id} stopped.`;
  },
});
