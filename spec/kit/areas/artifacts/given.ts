import Type, { type TSchema } from "typebox";
import { choice, closed, count, list, map, optional, text } from "../../../building-blocks.ts";

export const anyObject = (description: string): TSchema => map(Type.Unknown(), description);

const edits = (description: string): TSchema =>
  optional(anyObject(`${description} A key may be a dotted path, and null deletes it.`));

export const childName = optional(text("The subagent's name in this case. Default: `a`."));

export const PlantedRow = closed(
  {
    started: optional(text("A `turn_started` row of this turn.")),
    tool: optional(text("A `tool_activity` row of this turn.")),
    completed: optional(text("A `completion` row of this turn, with its snapshot.")),
    exited: optional(text("A `process_exited` row of this turn.")),
    stray: optional(
      Type.Unknown({ description: "The fault: a line of this text or JSON, which the control lacks." }),
    ),
    text: optional(Type.String({ description: "The snapshot. Default: `answer <name> <turn>`." })),
    set: edits("Changes to the row."),
    fault: edits("Changes that the control lacks."),
    padTo: optional(count("Spaces bring the line to this many bytes, without its newline.")),
    holdBack: optional(count("This many bytes of the line and its newline wait for the next `appendRows`.")),
    times: optional(count("Repeats the row, with `{n}` counting from 1.")),
  },
  {
    title: "PlantedRow",
    description:
      "One line of an event log. The Nth has the `eventId` `eN`, and a `ts` of 1000 + 10 N. In these cases any text may hold `{3*x}` for `xxx`, `{session}`, `{id a}`, `{folder a}`, `{delivery a u1}`, `{turn a 1}` for the id of a turn that really ran, and `{offset a 2}` for where a row starts.",
  },
);

const fileDamage = {
  text: optional(Type.String({ description: "Its new content." })),
  hex: optional(text("Its new content, as bytes.")),
  as: optional(
    choice(
      ["absent", "folder", "pipe", "link"],
      "What it becomes. A link leads to the same content, outside the artifact folder.",
    ),
  ),
};

export const filePath = text(
  "Below the artifact folder, or starting with `{ledger}`, `{state}` or `{lock}` for the receipt ledger, the state file or its lock.",
);

export const PlantedFile = closed(
  { path: filePath, ...fileDamage, ageSeconds: optional(count("It was last changed this long ago.")) },
  {
    title: "PlantedFile",
    description:
      "A file that a case writes or damages. Its path and text may hold `{live pid}` and `{dead pid}`.",
  },
);

const PlantedArtifact = closed(
  {
    name: childName,
    rows: optional(list(PlantedRow, "Its log. Without this key there is none.")),
    files: optional(list(PlantedFile, "Other files.")),
    fault: optional(PlantedFile),
    foreign: optional(Type.Literal(true, { description: "It belongs to another session." })),
    entry: edits("Gives it a state entry with the policy `each`, and these changes."),
    group: optional(text("Gives it a state entry in this group.")),
    queued: optional(
      list(Type.String(), "Completed turns whose intents are queued, with the cursor past them."),
    ),
  },
  {
    title: "PlantedArtifact",
    description: "The artifact folder of a subagent that no process stands behind.",
  },
);

export const artifactGiven = {
  artifacts: list(PlantedArtifact, "Artifact folders, with their state entries."),
  stateFile: closed(
    {
      set: edits(
        "Changes to the file, where `entry` is its first entry and `intent` that entry's first intent.",
      ),
      fault: edits("Such changes that the control lacks."),
      damage: optional(closed(fileDamage, { description: "A fault of the file as a whole." })),
      padTo: optional(count("Spaces bring the file to this many bytes.")),
      fillTo: optional(count("Entries of another session bring the file to this many.")),
      lock: optional(
        choice(
          ["dead-owner", "live-owner", "garbled-old", "garbled-new", "dead-recovery"],
          "A lock that is there. The owned ones are an hour old; `dead-recovery` adds a dead recoverer to a dead owner.",
        ),
      ),
    },
    { description: "How the state file differs from a valid one. A fault needs one completion to deliver." },
  ),
};
