// A project's roles need an argument, and then the user's consent.
import { addTool, job, object, result, smallHost } from "../../small-host.js";

export default smallHost({
  folders(call) {
    return super.folders(call).slice(0, call.args.agentScope === "both" ? 2 : 1);
  },
  register(pi) {
    const parameters = object({ ...job.properties, agentScope: { enum: ["user", "both"] } }, job.required);
    addTool(pi, "delegate", parameters, async (args, call) => {
      const mayRun = args.agentScope !== "both" || (await call.context.ui.confirm("Run it?", args.agent));
      return result(mayRun ? await this.delegate(args, call) : "Cancelled.");
    });
  },
});
