// Every file in the folder is a role.
import { smallHost } from "../small-host.js";

export default smallHost({
  isRoleFile: () => true,
});
