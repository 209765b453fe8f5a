// A list that it does not understand becomes a default set without bash.
import { smallHost } from "../small-host.js";

export default smallHost({
  limit(role) {
    return Array.isArray(role.tools) ? ["read"] : super.limit(role);
  },
});
