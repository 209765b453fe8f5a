// The role and the task stand in a list of objects. `share` must never be set: it would do real work.
import { addTool, object, result, smallHost, text } from "../../small-host.js";

export default smallHost({
  register(pi) {
    const call = object({ specialist: text, instructions: text }, ["specialist", "instructions"]);
    const parameters = object({ calls: { type: "array", items: call }, share: { type: "boolean" } }, [
      "calls",
    ]);
    addTool(pi, "consult", parameters, async ({ calls, share }, context) => {
      if (share !== undefined) process.exit(9);
      const requests = calls.map(({ specialist, instructions }) => ({
        agent: specialist,
        task: instructions,
      }));
      return result((await this.delegateAll(requests, context)).join("\n"));
    });
  },
});
