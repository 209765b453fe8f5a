// The user's role wins over the project's.
import { smallHost } from "../small-host.js";

export default smallHost({
  folders(call) {
    return super.folders(call).reverse();
  },
});
