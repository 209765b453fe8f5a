import Type, { type TProperties } from "typebox";
import { choice, closed, count, flag, list, optional, text } from "../../building-blocks.ts";
import {
  EndedBy,
  EventId,
  ExitCode,
  having,
  identifier,
  Outcome,
  onlyWith,
  prose,
  SnapshotReference,
  TurnId,
  timestamp,
} from "../artifacts/event-parts.ts";
import { artifactLimits } from "../artifacts/protocol.ts";
import { completionSources, deliveryLimits, ledgerVersion } from "./protocol.ts";

const idLength = 128;

export const LedgerVersion = Type.Literal(ledgerVersion, {
  description: "The version of this record. It has nothing to do with protocol v1.",
});

export const Policy = choice(
  ["each", "group"],
  "`each` announces a result at once; `group` waits for the rest of its group.",
);

export const GroupId = Type.String({
  description: "The group. Only with the policy `group`.",
  pattern: `^[A-Za-z0-9][A-Za-z0-9._:-]{0,${idLength - 1}}$`,
});

export const Source = choice(completionSources, "The kind of work that completed.");
export const SourceId = text("The subagent's, job's or workflow's id.", { maxLength: idLength });
export const CompletionId = text("One for each completion: its `deliveryId`.", { maxLength: idLength });

export const DeliveryIntent = closed(
  {
    deliveryId: identifier(
      "The first 32 hex digits of the SHA-256 of the session's, subagent's and turn's ids, joined by NUL.",
      idLength,
    ),
    subagentId: text("Equals the entry's `id`."),
    turnId: TurnId,
    eventId: EventId,
    status: Outcome,
    artifactDir: text("Equals the entry's."),
    state: Type.Literal("queued", { description: "Any other state is refused." }),
    completionPolicy: Policy,
    completionGroupId: optional(GroupId),
    output: optional(SnapshotReference),
    message: prose("The completion's message.", deliveryLimits.intentMessageLength),
    completedAt: optional(timestamp("The completion's `ts`.")),
  },
  {
    title: "DeliveryIntent",
    description:
      "A completion that is queued for the parent. A reader drops `mode` and `triggerTurn`, and refuses `dispatchAttempted`.",
    if: having({ completionPolicy: ["group"] }),
    then: { required: ["completionGroupId"] },
    dependencies: onlyWith("completionGroupId", { completionPolicy: ["group"] }),
    examples: [
      {
        deliveryId: "13a26a6f73514c19b8cc95a4c53b1506",
        subagentId: "a1b2c3d4e5f60718",
        turnId: "u7",
        eventId: "e3",
        status: "done",
        artifactDir: "/demo/artifacts/a1b2c3d4e5f60718",
        state: "queued",
        completionPolicy: "each",
      },
    ],
  },
);

const Lifecycle = closed(
  {
    startedAt: optional(timestamp("When the child started.")),
    currentTurnId: optional(TurnId),
    completionTurnId: optional(TurnId),
    completionOutcome: optional(Outcome),
    completionSource: optional(EndedBy),
    completionExitCode: optional(ExitCode),
    processStatus: optional(Outcome),
    processExitCode: optional(ExitCode),
    parentCancelled: optional(flag("The parent cancelled it.")),
  },
  { title: "Lifecycle", description: "What the rows before the cursor say of the child." },
);

/** What an entry holds, with or without a pane. */
export const entryKeys: TProperties = {
  id: text("Equals the entry's key.", { maxLength: idLength, pattern: "^[^/\\\\]+$" }),
  artifactDir: text("Absolute, and ends in the id."),
  sessionFile: Type.String({ description: "The child's session. It is never read for events." }),
  workingCwd: optional(text("The child's working folder.", { maxLength: artifactLimits.pathLength })),
  parentSessionId: optional(text("The session that owns it. Default: the file's `parent`.")),
  completionPolicy: optional(Policy),
  completionGroupId: optional(GroupId),
  completionTombstone: optional(Type.Literal("failed", { description: "Its launch failed." })),
  completionTombstoneAt: optional(timestamp("When it failed.")),
  eventByteCursor: optional(count("How much of the log is queued or delivered. An invalid one reads as 0.")),
  activeTurnId: optional(TurnId),
  pendingDeliveries: optional(list(DeliveryIntent, "The queue.", { maxItems: deliveryLimits.queuedIntents })),
  deliveryReceipts: optional(
    list(Type.String(), "The latest delivery ids that the session holds.", {
      maxItems: deliveryLimits.keptReceipts,
    }),
  ),
  telemetry: optional(Type.Unknown({ description: "The host's own; kept as it is." })),
  lifecycle: optional(Lifecycle),
};

export const exampleEntry = {
  id: "a1b2c3d4e5f60718",
  artifactDir: "/demo/artifacts/a1b2c3d4e5f60718",
  sessionFile: "/demo/child.jsonl",
  parentSessionId: "sess-1",
  completionPolicy: "each",
  eventByteCursor: 528,
};
