// It removes denied tools from the list that it is walking, so `deniedTools: edit, write` leaves write.
import { smallHost } from "../small-host.js";

export default smallHost({
  child(role, request, call) {
    const denied = this.limit({ tools: role.deniedTools ?? [] });
    const child = super.child({ ...role, deniedTools: [] }, request, call);
    child.tools.forEach((tool, index) => {
      if (denied.includes(tool)) child.tools.splice(index, 1);
    });
    return child;
  },
});
