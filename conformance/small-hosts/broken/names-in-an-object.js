// It takes a role named like a property of every object for a duplicate.
import { smallHost } from "../small-host.js";

export default smallHost({
  roles(call) {
    const seen = {};
    return super.roles(call).filter(({ name }) => seen[name] === undefined);
  },
});
