import { closed, optional, text } from "../../building-blocks.ts";
import { Evidence } from "./vocabulary.ts";

export const ChosenHost = closed(
  {
    id: text("NAME@VERSION."),
    evidence: Evidence,
    reason: optional(text("Why this host was chosen, where no option named it.")),
    note: optional(
      text(
        "Says so when the version asked for is past the newest described, or is not the one that was run.",
      ),
    ),
  },
  { title: "ChosenHost", description: "A host by which files were judged." },
);
