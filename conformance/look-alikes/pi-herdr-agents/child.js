// Loaded in a child: the two tools with which it hands control back.
import { Type } from "typebox";

export default function child(pi) {
  for (const name of ["caller_ping", "subagent_done"]) {
    pi.registerTool({
      name,
      label: name,
      description: "Ends this session, and tells the parent.",
      parameters: Type.Object({ message: Type.Optional(Type.String()) }),
      async execute(_id, _input, _signal, _onUpdate, ctx) {
        ctx.shutdown();
        return { content: [{ type: "text", text: "Shutting down." }], terminate: true };
      },
    });
  }
}
