// Its tool takes one command line, of which the description has an example.
import { addTool, object, result, smallHost, text } from "../../small-host.js";

export default smallHost({
  register(pi) {
    const run = async ({ command }, call) => {
      const [, agent, task] = /^run (\S+) -- (.*)$/s.exec(command) ?? [];
      return result(await this.delegate({ agent, task }, call));
    };
    addTool(pi, "crew", object({ command: text }, ["command"]), run, "Commands:\n  list\n  run ROLE -- TASK");
  },
});
