import Type from "typebox";
import { choice, closed, optional, text } from "../../../building-blocks.ts";
import { having } from "../../artifacts/event-parts.ts";
import { entryKeys, exampleEntry } from "../record-parts.ts";

const servedMuxes = ["herdr-core", "rex", "wezterm"];

export default closed(
  {
    ...entryKeys,
    paneId: Type.String({ description: "The child's pane." }),
    mux: choice(["tmux", "zellij", "herdr", ...servedMuxes], "Its multiplexer."),
    windowName: optional(text("The pane's window.")),
    muxSession: optional(text("The multiplexer's session.")),
    muxServer: optional(text(`Its server, which ${servedMuxes.join(", ")} need.`)),
    muxTerminalId: optional(text("Its terminal.")),
  },
  {
    title: "StateEntry",
    description:
      "One interactive child in a state file. A reader drops unknown keys, and refuses removed ones.",
    if: having({ mux: servedMuxes }),
    then: { required: ["muxServer"] },
    examples: [{ ...exampleEntry, paneId: "%3", mux: "tmux" }],
  },
);
