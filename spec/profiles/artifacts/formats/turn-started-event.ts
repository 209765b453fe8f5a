import { exampleRow, Running, writtenRow } from "../event-parts.ts";

export default writtenRow(
  "turn_started",
  { status: Running },
  {
    title: "TurnStartedEvent",
    description: "The row that a writer emits when a turn begins. It binds the `turnId`.",
    examples: [{ ...exampleRow, type: "turn_started", status: "running" }],
  },
);
