// It throws while it loads.
import { smallHost } from "../small-host.js";

export default smallHost({
  register() {
    throw new Error("no config");
  },
});
