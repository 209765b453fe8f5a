// Children run one at a time, and an abort stops only the one that is running.
import { smallHost } from "../small-host.js";

let last = Promise.resolve();

export default smallHost({
  run(child, call) {
    last = last.then(() => super.run(child, call.signal.aborted ? {} : call));
    return last;
  },
});
