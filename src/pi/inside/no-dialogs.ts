// Loads before every package. Pi reads no input until session_start has ended, so a dialog opened there
// could never be answered, and Pi would exit without a word. Each is cancelled instead, as by a user.
import type { ExtensionAPI } from "@earendil-works/pi-coding-agent";

export default function noDialogs(pi: ExtensionAPI): void {
  let restoreMenus = (): void => {};
  pi.on("session_start", (_event, { ui, hasUI }) => {
    const { select } = ui;
    if (hasUI) restoreMenus = () => void Object.assign(ui, { select });
    const cancel = async (): Promise<undefined> => undefined;
    if (hasUI)
      Object.assign(ui, { confirm: async () => false, select: cancel, input: cancel, editor: cancel });
  });
  // By the first turn Pi reads its input, and a case may want to answer a menu.
  pi.on("agent_start", () => restoreMenus());
  pi.on("session_shutdown", () => restoreMenus());
}
