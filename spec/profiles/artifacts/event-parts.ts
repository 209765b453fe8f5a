import Type, { type TProperties, type TSchema, type TSchemaOptions } from "typebox";
import { choice, closed, count, optional } from "../../building-blocks.ts";
import { artifactLimits, eventVersion, idCharacters, outcomes } from "./protocol.ts";

export function identifier(description: string, longest: number): TSchema {
  return Type.String({ description, pattern: `^[${idCharacters}]{1,${longest}}$` });
}

export function prose(description: string, maxLength: number = artifactLimits.textLength): TSchema {
  return optional(Type.String({ description, maxLength }));
}

export const timestamp = (description: string): TSchema => Type.Number({ description, minimum: 0 });

export const EventId = identifier("Names the row, and its snapshot.", artifactLimits.eventIdLength);
export const TurnId = identifier(
  "The id of Pi's user entry that began the turn.",
  artifactLimits.turnIdLength,
);
export const Outcome = choice(outcomes, "How it ended.");
export const Phase = choice(["start", "end"], "Whether the tool call begins or is over.");

export const ExitCode = Type.Integer({
  description: "The exit code.",
  minimum: Number.MIN_SAFE_INTEGER,
  maximum: Number.MAX_SAFE_INTEGER,
});

export const EndedBy = choice(
  ["agent_settled", "agent_end", "explicit", "process_exit", "parent"],
  "What ended the turn.",
);

export const SnapshotReference = closed(
  {
    path: Type.String({
      description: "Absolute, and exactly `<folder>/outputs/<eventId>.md`.",
      maxLength: artifactLimits.pathLength,
    }),
    bytes: count("The snapshot's length."),
    sha256: Type.String({ description: "Its hash, in either case.", pattern: "^[0-9a-fA-F]{64}$" }),
  },
  { title: "SnapshotReference", description: "The immutable output of a turn." },
);

export const rowKeys = {
  version: Type.Literal(eventVersion, { description: "The event protocol." }),
  eventId: EventId,
  turnId: TurnId,
  ts: timestamp("Unix milliseconds, for display only: byte order decides."),
};

export const Running = Type.Literal("running", { description: "A reader sets it, whatever the row says." });

export const exampleRow = { version: eventVersion, eventId: "e1", turnId: "u7", ts: 1000 };

/** A row as a writer must emit it, which is also what a reader makes of a row that it accepts. */
export function writtenRow(type: string, keys: TProperties, options: TSchemaOptions): TSchema {
  return closed(
    {
      ...rowKeys,
      type: Type.Literal(type, { description: "The kind of row." }),
      ...keys,
      message: prose("A note for people."),
    },
    options,
  );
}

/** A condition: each of these keys has one of its values. */
export function having(values: Record<string, string[]>): object {
  return {
    required: Object.keys(values),
    properties: Object.fromEntries(Object.entries(values).map(([key, allowed]) => [key, { enum: allowed }])),
  };
}

/** For `dependencies`: the key may be present only where the condition holds. */
export function onlyWith(key: string, values: Record<string, string[]>): object {
  return { [key]: { if: having(values), else: { properties: { [key]: false } } } };
}
