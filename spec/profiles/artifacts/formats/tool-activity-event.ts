import { exampleRow, Phase, prose, Running, writtenRow } from "../event-parts.ts";
import { artifactLimits } from "../protocol.ts";

export default writtenRow(
  "tool_activity",
  {
    status: Running,
    phase: Phase,
    tool: prose("The tool's name.", artifactLimits.toolLength),
    summary: prose("What the call does."),
  },
  {
    title: "ToolActivityEvent",
    description: "The row that a writer emits before and after a tool call.",
    examples: [{ ...exampleRow, type: "tool_activity", status: "running", phase: "start", tool: "bash" }],
  },
);
