import { closed, count, formatVersion, list, text } from "../../../building-blocks.ts";

export default closed(
  {
    version: formatVersion(1),
    holder: text("The tool call that made the request."),
    pids: list(count("A process id.", { minimum: 1 }), "The parent, and the worker that is running."),
  },
  {
    title: "DirectCheckoutClaim",
    description: "A write request's hold on a checkout. It counts while any of its processes lives.",
    examples: [{ version: 1, holder: "call_1", pids: [4021, 4077] }],
  },
);
