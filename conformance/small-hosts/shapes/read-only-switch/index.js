// It has no list of tools. A role may say `access: readOnly`.
import { smallHost } from "../../small-host.js";

export default smallHost({
  limit: ({ access }) => (access === "readOnly" ? ["read", "grep", "find", "ls"] : undefined),
});
