// A child that says nothing is an empty success.
import { smallHost } from "../small-host.js";

export default smallHost({
  answer(message) {
    return message.stopReason === "stop" && message.content.length === 0 ? "" : super.answer(message);
  },
});
