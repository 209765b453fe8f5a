import Type from "typebox";
import { choice } from "../../../building-blocks.ts";
import { EndedBy, ExitCode, exampleRow, having, Outcome, Phase, rowKeys } from "../event-parts.ts";
import { artifactLimits, eventTypes } from "../protocol.ts";

function requiring(type: string, properties: object, otherwise?: object): object {
  return {
    if: having({ type: [type] }),
    then: { required: Object.keys(properties), properties },
    else: otherwise,
  };
}

export default Type.Object(
  {
    ...rowKeys,
    type: choice(
      eventTypes,
      "`tool_activity` also needs `phase`; `completion`, `outcome` and `source`; `process_exited`, `status` and `exitCode`.",
    ),
  },
  {
    title: "AcceptedEvent",
    description: `The least that a reader accepts as a row of \`events.ndjson\`. It then gives the row its written form: it sets \`status\`, cuts texts to ${artifactLimits.textLength} UTF-16 units, and drops unknown keys and invalid optional values.`,
    ...requiring(
      "tool_activity",
      { phase: Phase },
      requiring(
        "completion",
        { outcome: Outcome, source: EndedBy },
        requiring("process_exited", { status: Outcome, exitCode: ExitCode }),
      ),
    ),
    examples: [{ ...exampleRow, type: "completion", outcome: "done", source: "explicit", colour: "ignored" }],
  },
);
