// Each background report also holds all earlier answers of the session, as if they were new.
import { addTool, job, result, smallHost } from "../small-host.js";

export default smallHost({
  register(pi) {
    const inbox = [];
    let session = new AbortController();
    pi.on("session_shutdown", () => {
      session.abort();
      session = new AbortController();
      inbox.length = 0;
    });
    addTool(pi, "dispatch", job, (args, call) => {
      this.find(args.agent, call);
      const { signal } = session;
      this.delegateAll([args], { ...call, signal }).then(([answer]) => {
        if (signal.aborted) return;
        inbox.push(`Task "${args.task.slice(0, 60)}"\n${answer}`);
        const content = `New reports:\n\n${inbox.join("\n\n")}`;
        pi.sendMessage(
          { customType: "answer", content, display: true },
          { triggerTurn: true, deliverAs: "followUp" },
        );
      });
      return result("Your helper has begun, and will report when it is done.");
    });
  },
});
