// It takes an empty list of tasks for a parallel call.
import { addTool, job, object, result, smallHost } from "../small-host.js";

export default smallHost({
  register(pi) {
    const parameters = object({ ...job.properties, tasks: { type: "array", items: job } });
    addTool(pi, "delegate", parameters, async (args, call) => {
      if (args.tasks) throw new Error("Give a task or a list of tasks, and not both.");
      return result(await this.delegate(args, call));
    });
  },
});
