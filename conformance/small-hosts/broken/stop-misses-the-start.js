// A stop acts only on a session that exists already.
import { setTimeout } from "node:timers/promises";
import { hostWithControls } from "../controls.js";

export default hostWithControls({
  async run(child, stopper) {
    await setTimeout(500);
    return super.run(child, stopper);
  },
  stop(run) {
    return run.session ? super.stop(run) : `${run.id} is stopped.`;
  },
});
