// It takes the first text block for the answer.
import { smallHost } from "../small-host.js";

export default smallHost({
  answer(message) {
    return super.answer({ ...message, content: message.content.slice(0, 1) });
  },
});
