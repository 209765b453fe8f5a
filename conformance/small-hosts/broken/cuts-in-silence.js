// It cuts a long answer and does not say so.
import { smallHost } from "../small-host.js";

export default smallHost({
  answer(message) {
    return super.answer(message).slice(0, 5000);
  },
});
