// It sends every answer through the first `pi` object that it got, which a new session ends.
import { addTool, job, result, smallHost } from "../small-host.js";

export default smallHost({
  register(pi) {
    globalThis.firstPi ??= pi;
    addTool(pi, "dispatch", job, (args, call) => {
      this.delegateAll([args], call)
        .then(([content]) =>
          globalThis.firstPi.sendMessage({ customType: "answer", content }, { triggerTurn: true }),
        )
        .catch(() => {});
      return result("It has begun.");
    });
  },
});
