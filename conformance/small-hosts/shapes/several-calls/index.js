// A launch is three calls: spawn, send and wait. A role is named by its file, and may have no `name`.
import { addTool, object, result, smallHost, text } from "../../small-host.js";

export default smallHost({
  parse(source) {
    const role = super.parse(source);
    if ("name" in role) throw new Error("unknown field name");
    return role;
  },
  register(pi) {
    const helpers = new Map();
    addTool(pi, "spawn_helper", object({ template: text }, ["template"]), ({ template }, call) => {
      this.find(template, call);
      const id = `h${helpers.size + 1}`;
      helpers.set(id, { agent: template });
      return result(JSON.stringify({ helper_id: id }));
    });
    addTool(
      pi,
      "send_message",
      object({ helper_id: text, message: text }, ["helper_id", "message"]),
      (args, call) => {
        const helper = helpers.get(args.helper_id);
        helper.outcome = this.delegateAll([{ agent: helper.agent, task: args.message }], call);
        return result("Sent.");
      },
    );
    addTool(pi, "wait_helper", object({ helper_id: text }, ["helper_id"]), async (args) =>
      result((await helpers.get(args.helper_id).outcome).join()),
    );
  },
});
