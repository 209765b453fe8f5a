import Type from "typebox";
import { choice, closed, count, flag, formatVersion, list, optional, text } from "../building-blocks.ts";

const MigratedFile = closed(
  {
    file: text("The file."),
    diff: Type.String({ description: "The change, as a unified diff." }),
    written: flag("Whether the file was replaced."),
    backup: optional(text("The copy of what it held before.")),
  },
  { title: "MigratedFile", description: "A file that the upgrade changes." },
);

const MigrationItem = closed(
  {
    kind: choice(
      ["change", "decision", "note"],
      "A `change` is made by `--write`. A `decision` is left to the user, and fails the run. A `note` needs no action.",
    ),
    file: text("The file or folder that it concerns."),
    line: optional(count("Counted from 1.", { minimum: 1 })),
    message: text("What it is."),
  },
  { title: "MigrationItem", description: "One thing to know about the upgrade." },
);

export default closed(
  {
    version: formatVersion(1),
    changes: list(MigratedFile, "What changes, or would."),
    items: list(MigrationItem, "By file."),
    summary: closed(
      {
        files: count("How many files were looked at."),
        changes: count("How many of them change."),
        written: count("How many were written."),
        decisions: count("How many decisions are left."),
      },
      { description: "The totals." },
    ),
  },
  {
    title: "MigrateReport",
    description: "What `rolecall migrate --format json` prints.",
    examples: [
      {
        version: 1,
        changes: [],
        items: [{ kind: "decision", file: "review.md", line: 4, message: "The task needs access." }],
        summary: { files: 1, changes: 0, written: 0, decisions: 1 },
      },
    ],
  },
);
