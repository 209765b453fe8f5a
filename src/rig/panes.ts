// Whether this machine can open the panes in which some hosts run their children.
import { join } from "node:path";
import which from "which";
import type { LaunchRecipe } from "../../spec/generated/host-description.ts";
import { socketProblem } from "./inside/lacks.ts";
import { scratchParent } from "./scratch.ts";

export type PaneKind = "tmux" | "herdr";

export const paneOf = ({
  multiplexer,
  standIn,
}: Pick<LaunchRecipe, "multiplexer" | "standIn"> = {}): PaneKind | undefined => multiplexer ?? standIn;

/** What keeps such a pane from opening, and the next step. It completes "The host asks for …". */
export function paneProblem(kind: PaneKind | undefined): string | undefined {
  if (!kind) return undefined;
  const name = kind === "herdr" ? "Herdr" : kind;
  if (process.platform === "win32")
    return `${name}, whose panes rolecall cannot open on Windows. Run it in WSL.`;
  const missing = ["tmux", "bash"].find((program) => !which.sync(program, { nothrow: true }));
  if (missing === kind) return `${name}, which is not installed. Install it, and run this again.`;
  if (missing) return `${name}, whose panes need ${missing}. Install ${missing}, and run this again.`;
  // That of a server which the host starts by itself, which is longer than ours.
  const socket = join(scratchParent(), `rolecall-XXXXXX/tmux-XXXXXX/tmux-${process.getuid?.()}/default`);
  const tooLong = socketProblem(socket);
  return tooLong ? `${name}, which cannot start. ${tooLong}` : undefined;
}
