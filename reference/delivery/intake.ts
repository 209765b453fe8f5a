import { deliveryLimits } from "../../spec/profiles/delivery/protocol.ts";
import type { ArtifactEvent } from "../artifacts/event.ts";
import type { Batch } from "../artifacts/event-reader.ts";
import type { Problem } from "../artifacts/problem.ts";
import type { DeliveryIntent } from "../generated/paneless-entry.ts";
import { deliveryIdOf, enqueue } from "./queue.ts";
import type { Entry } from "./state.ts";

type Completed = Pick<DeliveryIntent, "turnId" | "eventId" | "status" | "output" | "message" | "completedAt">;

/**
 * Queues a batch's completions and moves the cursor to `batchEnd`. At a full queue the cursor
 * stops before the row that did not fit, and the overflow is returned.
 */
export function takeIn(entry: Entry, batch: Batch, batchEnd: number, sessionId: string): Problem | undefined {
  const queue = (completed: Completed, completionGroupId?: string): Problem | undefined =>
    enqueue(entry, {
      deliveryId: deliveryIdOf(sessionId, entry.id, completed.turnId),
      subagentId: entry.id,
      artifactDir: entry.artifactDir,
      state: "queued",
      completionPolicy: completionGroupId ? "group" : "each",
      completionGroupId,
      ...completed,
    });

  // An oversized line opens its batch. It may have been a completion, so the parent must hear of it.
  // The child may as well be running still, so the notice stays outside its group.
  const [issue] = batch.issues;
  if (issue?.code === "record_too_large") {
    const id = `record-overflow-${issue.startOffset}`;
    const message = `The row at byte ${issue.startOffset} is over ${issue.maxBytes} bytes, and was skipped.`;
    const overflow = queue({ turnId: id, eventId: id, status: "error", message });
    if (overflow) return overflow;
  }
  for (const { event, startOffset } of batch.records) {
    entry.eventByteCursor = startOffset;
    if (event.type === "completion") {
      const { turnId, eventId, status, output, ts } = event;
      const message = (event.errorMessage ?? event.message)?.slice(0, deliveryLimits.intentMessageLength);
      const overflow = queue(
        { turnId, eventId, status, output, message, completedAt: ts },
        entry.completionGroupId,
      );
      if (overflow) return overflow;
    }
    followLifecycle(entry, event);
  }
  entry.eventByteCursor = batchEnd;
  return undefined;
}

function followLifecycle(entry: Entry, event: ArtifactEvent): void {
  const { turnId } = event;
  const lifecycle = { startedAt: event.ts, ...entry.lifecycle };
  if (event.type === "turn_started") {
    entry.activeTurnId = turnId;
    entry.lifecycle = { startedAt: lifecycle.startedAt, currentTurnId: turnId };
  } else if (event.type === "process_exited") {
    entry.lifecycle = { ...lifecycle, processStatus: event.status, processExitCode: event.exitCode };
  } else if (event.type === "completion" && turnId === (lifecycle.currentTurnId ?? turnId)) {
    const { outcome: completionOutcome, source: completionSource } = event;
    entry.lifecycle = { ...lifecycle, completionTurnId: turnId, completionOutcome, completionSource };
  }
}
