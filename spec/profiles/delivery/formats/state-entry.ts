import Type from "typebox";
import { choice, closed, optional, text } from "../../../building-blocks.ts";
import { having } from "../../artifacts/event-parts.ts";
import { entryKeys, exampleEntry } from "../record-parts.ts";

const onMux = (mux: string, then: object): object => ({ if: having({ mux: [mux] }), then });
const matching = (pattern: string): object => ({ type: "string", pattern });

const servedMuxes = ["herdr-core", "rex", "wezterm"];

export default closed(
  {
    ...entryKeys,
    paneId: Type.String({ description: "The child's pane. On wezterm it is a number." }),
    mux: choice(["tmux", "zellij", "herdr", ...servedMuxes], "Its multiplexer."),
    windowName: optional(text("The pane's window.")),
    muxSession: optional(text("The multiplexer's session, which rex needs and herdr-core refuses.")),
    muxServer: optional(
      text(`Its server, which ${servedMuxes.join(", ")} need. On tmux it is an absolute path.`),
    ),
    muxTerminalId: optional(text("Its terminal.")),
  },
  {
    title: "StateEntry",
    description:
      "One interactive child in a state file. A reader drops unknown keys, and refuses removed ones.",
    if: having({ mux: servedMuxes }),
    then: { required: ["muxServer"] },
    dependencies: {
      mux: {
        allOf: [
          onMux("wezterm", { properties: { paneId: matching("^\\d+$") } }),
          onMux("herdr-core", { properties: { muxSession: false } }),
          onMux("rex", { required: ["muxSession"] }),
          onMux("tmux", { properties: { muxServer: matching("^(/|\\\\|[A-Za-z]:)") } }),
        ],
      },
    },
    examples: [{ ...exampleEntry, paneId: "%3", mux: "tmux" }],
  },
);
