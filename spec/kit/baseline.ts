import Type from "typebox";
import { choice, closed, formatVersion, map, optional, text } from "../building-blocks.ts";
import { FailureCause } from "./parts/vocabulary.ts";

const BaselineEntry = closed(
  {
    status: choice(["fail", "error", "not-observable"], "What the case gives today."),
    cause: optional(FailureCause),
    reason: text("Why that is accepted. Updating the baseline keeps it."),
  },
  {
    title: "BaselineEntry",
    description: "One accepted result. A failure with another cause is not accepted.",
  },
);

export default closed(
  {
    $schema: optional(Type.String({ description: "For editors." })),
    version: formatVersion(1),
    cases: map(BaselineEntry, "By case id."),
  },
  {
    title: "Baseline",
    description: "The results that a build is known not to pass, each with a reason.",
    examples: [
      {
        version: 1,
        cases: {
          "catalog/bom/user-role": {
            status: "fail",
            cause: "mismatch",
            reason: "The parser wants --- at offset 0.",
          },
        },
      },
    ],
  },
);
