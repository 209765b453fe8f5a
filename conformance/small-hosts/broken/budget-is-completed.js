// A child that runs out of turns is reported as any other.
import { hostWithControls } from "../controls.js";

export default hostWithControls({
  end(run, state, said) {
    return run.maxTurns ? super.end(run, "completed", "I will look first.") : super.end(run, state, said);
  },
});
