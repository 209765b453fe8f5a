// It moves failures to the end of a list before it labels it, so each answer after a failed task stands under the wrong task.
import { smallHost } from "../small-host.js";

export default smallHost({
  async delegateAll(requests, call) {
    const outcomes = await Promise.allSettled(requests.map((request) => this.delegate(request, call)));
    return outcomes
      .sort((a, b) => a.status.localeCompare(b.status))
      .map(
        ({ value, reason }, index) =>
          `Task ${index + 1} (${requests[index].agent}): ${value ?? reason.message}`,
      );
  },
});
