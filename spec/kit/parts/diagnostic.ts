import Type from "typebox";
import { choice, closed, count, list, names, optional, text } from "../../building-blocks.ts";

export const severities = ["error", "warning", "info"];

export const Severity = choice(severities, "An error fails the run; a warning only with --strict.", {
  title: "Severity",
});

const TextEdit = closed(
  {
    start: count("Where the replaced text starts, in UTF-16 code units from the start of the file."),
    end: count("Where it ends."),
    text: Type.String({ description: "What replaces it." }),
  },
  { title: "TextEdit", description: "One replacement in a file." },
);

const Excerpt = closed(
  {
    text: Type.String({ description: "The line, or the part of a long line around the fault." }),
    start: count("Where the fault starts in `text`, from 0."),
    length: count("How much of `text` it covers."),
  },
  { title: "Excerpt", description: "What a code frame shows." },
);

export const Diagnostic = closed(
  {
    severity: Severity,
    code: text("A stable name for this kind of fault."),
    message: text("What is wrong, and what the host will do because of it."),
    file: text("The file or folder at fault."),
    line: count("Counted from 1. A fault of the whole file is at 1:1.", { minimum: 1 }),
    column: count("Counted from 1, in UTF-16 code units.", { minimum: 1 }),
    endLine: optional(count("The line on which the fault ends.", { minimum: 1 })),
    endColumn: optional(count("The column just past its end.", { minimum: 1 })),
    byteOffset: optional(count("In an event log: where the line starts, from 0.")),
    repeats: optional(count("How many more faults of this sort were counted and not listed.")),
    hint: optional(text("How to mend it.")),
    hosts: optional(names("The hosts that it concerns, as NAME@VERSION. Absent where it concerns all.")),
    fix: optional(list(TextEdit, "A safe repair, which `--fix` applies.")),
    excerpt: optional(Excerpt),
  },
  { title: "Diagnostic", description: "One fault in a file." },
);

export const diagnosticCounts = {
  errors: count("How many diagnostics are errors."),
  warnings: count("How many are warnings."),
  infos: count("How many are only information."),
};
