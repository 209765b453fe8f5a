// One bad file stops every launch.
import { smallHost } from "../small-host.js";

export default smallHost({
  read(path) {
    const role = super.read(path);
    if (role.problem) throw new Error(role.problem);
    return role;
  },
});
