// It never accepts a task in the same words twice, starts the child late, and drops a limit that is a YAML list.
import { randomUUID } from "node:crypto";
import { setTimeout as delay } from "node:timers/promises";
import { addTool, job, result, smallHost } from "../small-host.js";

export default smallHost({
  limit(role) {
    return Array.isArray(role.tools) ? undefined : super.limit(role);
  },
  register(pi) {
    addTool(pi, "dispatch", job, (args, call) => {
      void delay(400)
        .then(() => this.delegateAll([args], call))
        .then(([content]) => pi.sendMessage({ customType: "answer", content }, { triggerTurn: true }));
      return result(randomUUID().replace(/\d/g, "o").replaceAll("-", " "));
    });
  },
});
