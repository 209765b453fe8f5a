import { closed, count, formatVersion, list, optional, text } from "../building-blocks.ts";
import { Level } from "./parts/vocabulary.ts";

const Change = closed(
  {
    id: text("The case, or the name of a mode, key or folder that was lost. Such a loss counts as a MUST."),
    level: Level,
    before: optional(text("Its status in the earlier report. Absent for a new case.")),
    after: optional(text("Its status in the later one. Absent if it was not run.")),
    message: optional(text("Why it does not pass now.")),
  },
  { title: "Change", description: "A case whose result differs." },
);

export default closed(
  {
    version: formatVersion(1),
    regressions: list(
      Change,
      "It passed, and now does not or was not run; it fails and did not before; or it fails with a fault that it did not have. A lost feature is one too.",
    ),
    improvements: list(Change, "It passes, and did not."),
    newFailures: list(Change, "It fails, and the earlier report does not have it."),
    summary: closed({ compared: count("How many cases both reports have.") }, { description: "Counts." }),
  },
  {
    title: "Comparison",
    description: "What `rolecall compare --format json` prints.",
    examples: [
      {
        version: 1,
        regressions: [
          {
            id: "catalog/bom/user-role",
            level: "SHOULD",
            before: "pass",
            after: "fail",
            message: '"reader" is not listed.',
          },
        ],
        improvements: [],
        newFailures: [],
        summary: { compared: 84 },
      },
    ],
  },
);
