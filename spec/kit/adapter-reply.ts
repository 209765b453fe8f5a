import Type from "typebox";
import { closed, count, optional, text } from "../building-blocks.ts";

export default closed(
  {
    id: count("The id of the request, which is `{id, op, input}` on one line."),
    output: optional(Type.Unknown({ description: "The operation's output." })),
    error: optional(text("Instead of `output`: the implementation failed. The case fails.")),
    unsupported: optional(
      text("Instead of `output`: why the adapter cannot do this. The case is not observable."),
    ),
  },
  {
    title: "AdapterReply",
    description: "One line on an adapter's standard output.",
    minProperties: 2,
    maxProperties: 2,
    examples: [{ id: 3, output: { roles: [], diagnostics: [] } }],
  },
);
