// The answer comes later, as a message. A refusal is plain text, and no error.
import { addTool, job, result, smallHost } from "../../small-host.js";

export default smallHost({
  register(pi) {
    addTool(pi, "dispatch", job, (args, call) => {
      try {
        this.find(args.agent, call);
      } catch (error) {
        return result(error.message);
      }
      this.delegateAll([args], call).then(([content]) =>
        pi.sendMessage({ customType: "answer", content }, { triggerTurn: true, deliverAs: "followUp" }),
      );
      return result("Your helper has begun, and will report when it is done.");
    });
  },
});
