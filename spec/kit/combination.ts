import Type from "typebox";
import { choice, closed, flag, names, optional, text } from "../building-blocks.ts";
import { Severity } from "./parts/diagnostic.ts";
import { Basis } from "./parts/vocabulary.ts";

const Setting = closed(
  {
    file: text("Which of the host description's `files`."),
    keys: names("Dotted paths, in which `*` is any key. One of them must fit.", { minItems: 1 }),
    equals: optional(Type.Unknown({ description: "Its value. Default: any." })),
    missing: optional(flag("The file exists and lacks the key.")),
  },
  {
    description:
      "Something in one of the host's own files. A match is reported at that place, under the combination's id.",
  },
);

export default closed(
  {
    id: text("Permanent and readable.", { pattern: "^[a-z0-9-]+$" }),
    title: text("What is combined."),
    severity: Severity,
    when: closed(
      {
        host: optional(text("A described host that is installed.")),
        versions: optional(text("The semver range of that host.")),
        withPack: optional(flag("A role pack is installed too.")),
        setting: optional(Setting),
        refusedFile: optional(
          choice(["config", "state"], "One of the host's own files, in which `check` finds an error."),
        ),
        diagnostics: optional(names("Codes of `compat`. Each such diagnostic gains the remedy.")),
        mentioning: optional(text("Text that such a diagnostic holds.")),
      },
      { description: "Every part must hold." },
    ),
    symptom: text("What the user sees."),
    remedy: text("What to do."),
    basis: Basis,
    evidence: text("Where it is documented, and what it was seen on."),
  },
  {
    title: "Combination",
    description: "Packages or settings that are known not to work together.",
    examples: [
      {
        id: "two-hosts-one-tool",
        title: "Two hosts that register one tool",
        severity: "error",
        when: { diagnostics: ["tool-conflict"] },
        symptom: "Pi does not start.",
        remedy: "Remove one of them.",
        basis: "measured",
        evidence: "Seen with pi-subagents 0.88.1.",
      },
    ],
  },
);
