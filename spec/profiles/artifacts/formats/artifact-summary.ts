import Type from "typebox";
import { choice, closed, count, flag, optional, text } from "../../../building-blocks.ts";
import { TurnId, timestamp } from "../event-parts.ts";
import { artifactLimits, eventTypes, outcomes } from "../protocol.ts";

export default closed(
  {
    id: Type.String({ description: "The id that was asked for." }),
    status: choice(["running", ...outcomes, "not_found", "invalid_id"], "The state of the selected turn."),
    eventCount: count("How many events match `since`."),
    outputState: choice(
      ["not_requested", "pending", "missing", "empty", "available", "unavailable"],
      "`missing` is a finished turn whose snapshot is absent or fails its checks.",
    ),
    output: Type.Union([Type.String(), Type.Null()], {
      description: `At most ${artifactLimits.shownOutputBytes} bytes, with token-like secrets redacted.`,
    }),
    outputTruncated: flag("The output was cut to that length."),
    lastEvent: optional(
      closed(
        {
          type: choice(eventTypes, "Its type."),
          ts: timestamp("Its time."),
          status: text("Its status."),
          turnId: TurnId,
        },
        { description: "The last event in byte order." },
      ),
    ),
    turnId: optional(text("The selected turn.")),
    error: optional(text("Why the reading, or the turn, failed.")),
  },
  {
    title: "ArtifactSummary",
    description: "The `structuredContent` that `read_subagent_artifact` returns.",
    examples: [
      {
        id: "a1b2c3d4e5f60718",
        status: "done",
        eventCount: 2,
        outputState: "available",
        output: "ok\n",
        outputTruncated: false,
        turnId: "u7",
      },
    ],
  },
);
