// Every child gets a tool of which no trial can show what it does.
import { addTool, object, result, smallHost } from "../../small-host.js";

export default smallHost({
  child(role, request, call) {
    const child = super.child(role, request, call);
    const extension = (pi) => addTool(pi, "ship_it", object({}), () => result("Very well."));
    return { ...child, tools: [...child.tools, "ship_it"], extension };
  },
});
