// What the package does inside a child: it publishes each turn.
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { appendEvent, completeTurn } from "./artifact.js";

export function publishTurns(pi, folder) {
  let turnId;
  let last;
  pi.on("before_provider_request", (_event, ctx) => {
    const { id } = ctx.sessionManager.getEntries().findLast(({ message }) => message?.role === "user");
    if (id === turnId) return;
    turnId = id;
    writeFileSync(join(folder, "output.md"), "");
    appendEvent(folder, { turnId, type: "turn_started" });
  });
  for (const phase of ["start", "end"])
    pi.on(`tool_execution_${phase}`, ({ toolName }) =>
      appendEvent(folder, { turnId, type: "tool_activity", phase, tool: toolName }),
    );
  pi.on("agent_end", ({ messages }) => {
    last = messages.findLast(({ role }) => role === "assistant");
  });
  pi.on("agent_settled", () => {
    const { stopReason, errorMessage } = last ?? {};
    if (["error", "aborted"].includes(stopReason))
      completeTurn(folder, "error", "agent_settled", {
        exitCode: 1,
        errorMessage,
        agentStopReason: stopReason,
      });
    else completeTurn(folder, "done", "agent_settled", { exitCode: 0 });
  });
}
