import Type from "typebox";
import { choice, closed, formatVersion, map, names, optional, text } from "../building-blocks.ts";
import { FailureCause, Faults } from "./parts/vocabulary.ts";

const BaselineEntry = closed(
  {
    status: choice(["fail", "error", "not-observable"], "What the case gives today."),
    cause: optional(FailureCause),
    observed: optional(Faults),
    reason: text(
      "Why that is accepted. Updating the baseline keeps it, unless the result is no longer this one.",
    ),
  },
  {
    title: "BaselineEntry",
    description:
      "One accepted result. A failure with a fault that is not in `observed` is not accepted. Without `observed`, as in version 1, any failure with the same cause is.",
  },
);

export default closed(
  {
    $schema: optional(Type.String({ description: "For editors." })),
    version: formatVersion(1, 2, 3),
    features: optional(
      names(
        "The modes, keys and folders that the host had. Losing one fails the run. Versions 1 and 2 have none.",
      ),
    ),
    cases: map(BaselineEntry, "By case id."),
  },
  {
    title: "Baseline",
    description: "The results that a build is known not to pass, each with a reason.",
    examples: [
      {
        version: 3,
        features: ["folder {cwd}/.pi/agents", "key model", "mode parallel"],
        cases: {
          "catalog/bom/user-role": {
            status: "fail",
            cause: "mismatch",
            observed: ["live: listed: reader *"],
            reason: "The parser wants --- at offset 0.",
          },
        },
      },
    ],
  },
);
