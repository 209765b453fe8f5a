// It has no list of allowed tools, and limits a role by `deny-tools`.
import { smallHost } from "../../small-host.js";

export default smallHost({
  limit: () => undefined,
  child(role, request, call) {
    return super.child({ ...role, deniedTools: role["deny-tools"] }, request, call);
  },
});
