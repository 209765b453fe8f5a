// Loads before every package. Pi reads no input until session_start has ended, so a dialog opened there
// could never be answered from outside, and Pi would exit without a word. Each is answered here instead.
import type { ExtensionAPI } from "@earendil-works/pi-coding-agent";
import { answerDialog, dialogMethods, dialogsVariable } from "../dialogs.ts";
import { embedderVariable, readsInputEvent } from "./probe-protocol.ts";

export default function earlyDialogs(pi: ExtensionAPI): void {
  // A child finds the variable gone, and is its own program again.
  process.argv[1] = process.env[embedderVariable] ?? process.argv[1] ?? "";
  delete process.env[embedderVariable];
  const answers = JSON.parse(process.env[dialogsVariable] ?? "[]");
  let restore = (): void => {};
  pi.on("session_start", (_event, { ui, hasUI }) => {
    if (!hasUI) return;
    const own = Object.fromEntries(dialogMethods.map((method) => [method, ui[method]]));
    restore = () => void Object.assign(ui, own);
    for (const method of dialogMethods) {
      const answer = async (title: string, more?: string | string[]): Promise<unknown> => {
        const options = Array.isArray(more) ? more : undefined;
        const text = options ? title : `${title}\n${more ?? ""}`;
        return answerDialog(answers, { method, text, options }) ?? (method === "confirm" ? false : undefined);
      };
      Object.assign(ui, { [method]: answer });
    }
  });
  // By the first turn Pi reads its input.
  pi.on("agent_start", () => restore());
  pi.events.on(readsInputEvent, () => restore());
  pi.on("session_shutdown", () => restore());
}
