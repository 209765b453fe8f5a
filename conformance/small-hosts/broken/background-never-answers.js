// A launch is in the background unless the call says otherwise, and that answer is never delivered.
import { addTool, job, object, result, smallHost } from "../small-host.js";

export default smallHost({
  register(pi) {
    const parameters = object({ ...job.properties, background: { type: "boolean" } }, job.required);
    addTool(pi, "delegate", parameters, async (args, call) => {
      if (args.background === false) return result(await this.delegate(args, call));
      void this.delegateAll([args], call);
      return result("It has begun.");
    });
  },
});
