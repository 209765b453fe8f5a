import Type from "typebox";
import { closed, map, optional, text } from "../../../building-blocks.ts";
import {
  defaultParent,
  deliveryLimits,
  removedStateKeys,
  stateFileNames,
  stateVersion,
} from "../protocol.ts";
import { exampleEntry } from "../record-parts.ts";
import StateEntry from "./state-entry.ts";

export default closed(
  {
    schemaVersion: Type.Literal(stateVersion, { description: "No other version is read or migrated." }),
    parent: optional(text("The session that owns entries which name none.", { default: defaultParent })),
    states: map(
      StateEntry,
      `The children, by id. One bad entry makes the whole file unsupported, and so does one of these keys on an entry: ${removedStateKeys.entry.join(", ")}.`,
      { maxProperties: deliveryLimits.stateEntries },
    ),
    telemetry: optional(Type.Unknown({ description: "The host's own; kept as it is." })),
  },
  {
    title: "InteractiveState",
    description: `The file \`.pi/${stateFileNames.interactive}\`, of at most ${deliveryLimits.stateBytes / 2 ** 20} MiB.`,
    examples: [
      {
        schemaVersion: stateVersion,
        parent: "sess-1",
        states: { [exampleEntry.id]: { ...exampleEntry, paneId: "%3", mux: "tmux" } },
      },
    ],
  },
);
