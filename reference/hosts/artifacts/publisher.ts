import type { ExtensionAPI } from "@earendil-works/pi-coding-agent";
import { ArtifactWriter, type Ending } from "../../artifacts/writer.ts";

export const folderVariable = "ROLECALL_ARTIFACT_DIR";

/** Set only in a child. The variable is taken away, or a Pi that the child runs would write to the same log. */
export function ownArtifactFolder(): string | undefined {
  const holder = globalThis as { rolecallArtifactFolder?: string };
  holder.rolecallArtifactFolder ??= process.env[folderVariable];
  delete process.env[folderVariable];
  return holder.rolecallArtifactFolder;
}

/** The child's side: every user message is a turn, and its last answer is that turn's output. */
export function publishTurns(pi: ExtensionAPI, folder: string): void {
  const writer = new ArtifactWriter(folder);
  let open: { turnId: string; ending: Ending } | undefined;

  function finish(ending?: Ending): void {
    if (open) writer.complete(open.turnId, ending ?? open.ending);
    open = undefined;
  }

  // Pi gives a user message its id only after `message_end`, so this is the first event that can see it.
  pi.on("context", (_event, { sessionManager }) => {
    const turnId = sessionManager
      .getBranch()
      .findLast((entry) => entry.type === "message" && entry.message.role === "user")?.id;
    if (turnId === undefined || turnId === open?.turnId) return;
    finish();
    writer.startTurn(turnId);
    open = { turnId, ending: failure("The child gave no answer.") };
  });
  pi.on(
    "tool_execution_start",
    ({ toolName }) => open && writer.toolActivity(open.turnId, { phase: "start", tool: toolName }),
  );
  pi.on(
    "tool_execution_end",
    ({ toolName }) => open && writer.toolActivity(open.turnId, { phase: "end", tool: toolName }),
  );
  pi.on("message_end", ({ message }) => {
    if (!open || message.role !== "assistant") return;
    const text = message.content.flatMap((part) => (part.type === "text" ? part.text : [])).join("\n");
    // Until the answer is staged, the turn must not pass for a success.
    open.ending = failure("The child's answer could not be saved.");
    if (text !== "") writer.stage(text);
    const { stopReason, errorMessage = `The turn ended with the reason "${stopReason}".` } = message;
    if (stopReason === "error" || stopReason === "aborted")
      open.ending = { ...failure(errorMessage), agentStopReason: stopReason };
    else if (stopReason === "length") open.ending = failure(errorMessage);
    // What is staged by then is only what it said along the way.
    else if (text.trim() === "") open.ending = failure("The child gave no answer.");
    else open.ending = { outcome: "done", source: "agent_settled" };
  });
  pi.on("agent_settled", () => finish());
  pi.on("session_shutdown", () =>
    finish({ outcome: "cancelled", source: "parent", cancellationOrigin: "signal" }),
  );
}

function failure(errorMessage: string): Ending {
  return { outcome: "error", source: "agent_settled", errorMessage };
}
