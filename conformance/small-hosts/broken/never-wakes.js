// An answer waits until the user speaks again.
import { hostWithControls } from "../controls.js";

export default hostWithControls({
  deliver: ({ pi, report }) =>
    pi.sendMessage({ customType: "report", content: report }, { deliverAs: "nextTurn" }),
  register(pi) {
    super.register({ ...pi, registerTool: (tool) => tool.name === "wait_helper" || pi.registerTool(tool) });
  },
});
