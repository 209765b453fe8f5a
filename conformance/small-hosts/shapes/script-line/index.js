// Its tool takes a line of script, of which the description has an example.
import { addTool, object, result, smallHost, text } from "../../small-host.js";

export default smallHost({
  register(pi) {
    const run = async ({ script }, call) => {
      const [agent, task] = JSON.parse(`[${/^await helper\((.*)\)$/s.exec(script)?.[1]}]`);
      return result(await this.delegate({ agent, task }, call));
    };
    addTool(
      pi,
      "orchestrate",
      object({ script: text }, ["script"]),
      run,
      'Example: `await helper("scout", "Find the tests")`',
    );
  },
});
