// Any text counts as an answer, whatever the final state.
import { smallHost } from "../small-host.js";

export default smallHost({
  answer(message) {
    return message.content[0]?.text || super.answer(message);
  },
});
