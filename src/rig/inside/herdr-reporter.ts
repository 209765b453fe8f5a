// Tells the stand-in for Herdr what the Pi in a pane is doing, as Herdr's own extension for Pi does.
import { appendFileSync, existsSync } from "node:fs";
import { dirname, join } from "node:path";
import type { ExtensionAPI } from "@earendil-works/pi-coding-agent";
import { herdrVariable } from "./probe-protocol.ts";

/** A turn that ends in a pane without the focus is `done`, not `idle`. */
export type AgentStatus = "idle" | "working" | "done";

/** It has a folder for each pane. */
export const panesFolder = (): string => join(dirname(process.env[herdrVariable] ?? ""), "panes");

export default function reportToHerdr(pi: ExtensionAPI): void {
  const { HERDR_PANE_ID: pane, [herdrVariable]: socket } = process.env;
  if (!socket || !pane || !existsSync(join(panesFolder(), pane))) return;
  function report(status: AgentStatus, mode: string): void {
    if (mode === "tui")
      appendFileSync(join(panesFolder(), pane ?? "", "reports"), `${process.pid} ${status}\n`);
  }
  pi.on("session_start", (_event, { mode, ui, isIdle }) => {
    // Drawing a spinner is work, and a child that waits for its model must come to rest.
    if (mode === "tui") ui.setWorkingIndicator({ frames: ["*"] });
    report(isIdle() ? "idle" : "working", mode);
  });
  pi.on("agent_start", (_event, { mode }) => report("working", mode));
  pi.on("agent_settled", (_event, { mode, isIdle }) => report(isIdle() ? "done" : "working", mode));
}
