// A deny list counts only beside an allow list.
import { smallHost } from "../small-host.js";

export default smallHost({
  child(role, request, call) {
    return super.child(role.tools ? role : { ...role, deniedTools: [] }, request, call);
  },
});
