// The tool that delegates exists only after another has been called.
import { addTool, object, result, smallHost } from "../../small-host.js";

export default smallHost({
  register(pi) {
    addTool(pi, "load_helpers", object({}), () => {
      super.register(pi);
      return result("You can delegate now.");
    });
  },
});
