import Type from "typebox";
import { closed, count, flag, list, optional, text } from "../../../building-blocks.ts";
import { Outcome, TurnId, timestamp } from "../../artifacts/event-parts.ts";
import { artifactLimits } from "../../artifacts/protocol.ts";
import { customTypes, deliveryLimits } from "../protocol.ts";
import { CompletionId, GroupId, LedgerVersion, Policy, Source, SourceId } from "../record-parts.ts";

const ResultReference = closed(
  {
    label: text("What it points to.", { maxLength: 64 }),
    value: text("A path or a call.", { maxLength: artifactLimits.pathLength }),
  },
  { title: "ResultReference", description: "Where a result can be found." },
);

export default closed(
  {
    schemaVersion: LedgerVersion,
    completionId: CompletionId,
    source: Source,
    sourceId: SourceId,
    label: text("A name for people.", { maxLength: deliveryLimits.labelLength }),
    status: Outcome,
    policy: Policy,
    references: list(ResultReference, "Pointers to the result, never the result.", {
      minItems: 1,
      maxItems: 8,
    }),
    completedAt: timestamp("Unix milliseconds."),
    turnId: optional(TurnId),
    groupId: optional(GroupId),
    groupRemaining: optional(count("How many members were still running.")),
    groupComplete: optional(flag("This completion opened its group's barrier.")),
    sequence: optional(count("Its place among the session's completions.")),
    ownerSessionId: optional(text("The session that it was delivered to.")),
    presentation: optional(Type.Unknown({ description: "The host's own." })),
    telemetryCompletedAt: optional(timestamp("The host's own.")),
  },
  {
    title: "CompletionEntry",
    description: `The data of the one \`${customTypes.entry}\` entry that a completion adds to the parent's session. The model never sees it.`,
    examples: [
      {
        schemaVersion: 1,
        completionId: "13a26a6f73514c19b8cc95a4c53b1506",
        source: "interactive",
        sourceId: "a1b2c3d4e5f60718",
        turnId: "u7",
        label: "scout",
        status: "done",
        policy: "each",
        references: [{ label: "output", value: "/demo/artifacts/a1b2c3d4e5f60718/outputs/e3.md" }],
        completedAt: 1020,
      },
    ],
  },
);
