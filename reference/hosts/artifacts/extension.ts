import type { ExtensionAPI } from "@earendil-works/pi-coding-agent";
import { Parent } from "./parent.ts";
import { ownArtifactFolder, publishTurns } from "./publisher.ts";
import { registerTools } from "./tools.ts";

/** In a parent it offers the tools. In a child, which loads this same file, it publishes the artifact. */
export default function artifactsHost(pi: ExtensionAPI): void {
  const folder = ownArtifactFolder();
  if (folder) {
    publishTurns(pi, folder);
    return;
  }

  let current: Parent | undefined;
  const parent = (): Parent => {
    if (!current) throw new Error("No session is open.");
    return current;
  };
  registerTools(pi, parent);
  pi.registerCommand("subagents", {
    description: "Collect finished results now, and list this session's subagents",
    handler: async (_arguments, context) => context.ui.notify(parent().overview(), "info"),
  });

  pi.on("session_start", (_event, context) => {
    current?.close();
    current = new Parent(pi, context);
  });
  pi.on("input", () => current?.humanInputArrived());
  pi.on("before_agent_start", () => ({ message: current?.turnStarting() }));
  pi.on("agent_settled", () => current?.turnSettled());
  pi.on("session_shutdown", async ({ reason }) => {
    const closing = current;
    current = undefined;
    closing?.close();
    if (reason === "quit") await closing?.stopAllChildren();
  });
}
