// A role is only a hint inside a list of tasks, each of which needs further lists that are not empty.
import { addTool, object, result, smallHost, text } from "../../small-host.js";

const texts = { type: "array", items: text };
const item = object({ goal: text, agentHint: text, scope: texts, checks: texts }, [
  "goal",
  "scope",
  "checks",
]);

export default smallHost({
  register(pi) {
    addTool(
      pi,
      "plan_work",
      object({ tasks: { type: "array", items: item } }, ["tasks"]),
      async ({ tasks }, call) => {
        if (tasks.some(({ scope, checks }) => scope.length * checks.length === 0))
          throw new Error("A task is too vague.");
        const requests = tasks.map(({ agentHint, goal }) => ({ agent: agentHint, task: goal }));
        return result((await this.delegateAll(requests, call)).join("\n"));
      },
    );
  },
});
