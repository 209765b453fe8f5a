// A refused override launches the role below it.
import { smallHost } from "../small-host.js";

export default smallHost({
  roles(call) {
    return super.roles(call).filter(({ problem }) => !problem);
  },
});
