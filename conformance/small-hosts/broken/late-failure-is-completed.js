// Once one child has answered, any text counts as an answer.
import { hostWithControls } from "../controls.js";

export default hostWithControls({
  answer(last) {
    return super.answer(
      this.runs.some(({ state }) => state === "completed") ? { ...last, stopReason: "stop" } : last,
    );
  },
});
