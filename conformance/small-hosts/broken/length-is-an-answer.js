// Text that the model's limit has cut off counts as an answer.
import { smallHost } from "../small-host.js";

export default smallHost({
  answer(last) {
    return super.answer(last.stopReason === "length" ? { ...last, stopReason: "stop" } : last);
  },
});
