import Type from "typebox";
import { closed, count, formatVersion, list, names, optional, text } from "../building-blocks.ts";
import { Severity } from "./parts/diagnostic.ts";

const KnownFault = closed(
  {
    file: text("The file, from the baseline's own folder."),
    code: text("The diagnostic's code."),
    severity: Severity,
    text: Type.String({
      description: "The line at fault, so that it may move. Empty for a fault of the whole file.",
    }),
    tools: optional(
      names(
        "For a lost limit: the withheld tools that the child gets. One more makes the fault new. From version 2.",
      ),
    ),
    count: optional(count("How often it occurs. Default: once.", { minimum: 1 })),
  },
  { title: "KnownFault", description: "An error or warning that a project has accepted for now." },
);

export default closed(
  { version: formatVersion(1, 2), faults: list(KnownFault, "By file.") },
  {
    title: "CheckBaseline",
    description: "What `rolecall check --baseline` passes over, and `--update-baseline` writes.",
    examples: [
      {
        version: 2,
        faults: [
          { file: ".pi/agents/scout.md", code: "list-misread", severity: "error", text: "tools: [read]" },
        ],
      },
    ],
  },
);
