// It reads neither a thinking level nor skills. A file that it ships, and that is no role, has a level.
import { smallHost } from "../../small-host.js";

export default smallHost({
  child(role, request, call) {
    return super.child({ ...role, thinking: undefined }, request, call);
  },
});
