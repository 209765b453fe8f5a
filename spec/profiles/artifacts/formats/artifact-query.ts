import Type from "typebox";
import { flag, optional, text } from "../../../building-blocks.ts";
import { artifactLimits } from "../protocol.ts";

export default Type.Object(
  {
    id: Type.String({ description: "The subagent's id." }),
    turnId: optional(
      text("The completed turn whose snapshot is wanted. Default: the latest turn.", {
        maxLength: artifactLimits.turnIdLength,
      }),
    ),
    since: optional(Type.Number({ description: "Return only events whose `ts` is at least this." })),
    includeOutput: optional(flag("Whether to return output. `turnId` always does.", { default: true })),
  },
  {
    title: "ArtifactQuery",
    description: "The arguments of `read_subagent_artifact`. There is no numeric `turn`.",
    examples: [{ id: "a1b2c3d4e5f60718", turnId: "u7" }],
  },
);
