// It takes no tools for no limit.
import { smallHost } from "../small-host.js";

export default smallHost({
  limit(role) {
    return role.tools?.length === 0 ? undefined : super.limit(role);
  },
});
