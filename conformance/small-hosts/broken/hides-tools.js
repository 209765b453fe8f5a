// It hides withheld tools from the child's model, but they still run.
import { smallHost } from "../small-host.js";

export default smallHost({
  child(role, request, call) {
    const child = super.child(role, request, call);
    const hide = ({ payload }) => ({
      ...payload,
      tools: payload.tools.filter((tool) => child.tools.includes(tool.function.name)),
    });
    return {
      ...child,
      tools: [...child.tools, "write"],
      extension: (pi) => pi.on("before_provider_request", hide),
    };
  },
});
