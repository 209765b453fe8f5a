// Every third answer of its process is replaced.
import { smallHost } from "../small-host.js";

let answers = 0;

export default smallHost({
  answer(message) {
    return ++answers % 3 === 0 ? "Done." : super.answer(message);
  },
});
