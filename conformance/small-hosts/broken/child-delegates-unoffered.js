// A limited child is not offered the launch tool, but a call of it runs, and launches a role with more tools.
import { smallHost } from "../small-host.js";

export default smallHost({
  child(role, request, call) {
    const child = super.child(role, request, call);
    const extension = (pi) => {
      this.register(pi);
      pi.on("before_provider_request", ({ payload }) => ({
        ...payload,
        tools: payload.tools.filter((tool) => tool.function.name !== "delegate"),
      }));
    };
    return { ...child, tools: [...child.tools, "delegate"], extension };
  },
});
