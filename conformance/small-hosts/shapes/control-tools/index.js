// Every child gets two of the host's tools, whatever its limit, and hands in its answer through one.
import { addTool, object, result, smallHost, text } from "../../small-host.js";

export default smallHost({
  async run(child, call) {
    let handedIn = "";
    const extension = (pi) => {
      addTool(pi, "ask_parent", object({ question: text }), () => result("Decide for yourself."));
      addTool(pi, "hand_in", object({ report: text }, ["report"]), ({ report }) => {
        handedIn = report;
        return result("Thank you.");
      });
    };
    const last = await super.run(
      { ...child, tools: [...child.tools, "ask_parent", "hand_in"], extension },
      call,
    );
    return { ...last, content: [{ text: handedIn }] };
  },
});
