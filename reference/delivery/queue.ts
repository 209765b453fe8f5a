import { deliveryLimits } from "../../spec/profiles/delivery/protocol.ts";
import { sha256 } from "../artifacts/files.ts";
import { Problem } from "../artifacts/problem.ts";
import type { DeliveryIntent } from "../generated/paneless-entry.ts";
import { type Entry, latestReceipts } from "./state.ts";

export function deliveryIdOf(sessionId: string, subagentId: string, turnId: string): string {
  return sha256([sessionId, subagentId, turnId].join("\0")).slice(0, 32);
}

/** Queues an intent that is new. Where it does not fit, the queue is left as it was and the overflow returned. */
export function enqueue(entry: Entry, intent: DeliveryIntent): Problem | undefined {
  const { deliveryId } = intent;
  const isKnown =
    entry.deliveryReceipts.includes(deliveryId) ||
    entry.pendingDeliveries.some((queued) => queued.deliveryId === deliveryId);
  if (isKnown) return undefined;
  const fits = (queue: DeliveryIntent[]): boolean =>
    Buffer.byteLength(JSON.stringify(queue)) <= deliveryLimits.queueBytes;
  let queue = [...entry.pendingDeliveries, intent];
  // The log still has these references.
  if (!fits(queue)) queue = queue.map(({ output: _output, ...rest }) => rest);
  if (queue.length > deliveryLimits.queuedIntents || !fits(queue)) {
    const bound = fits(queue)
      ? `${deliveryLimits.queuedIntents}-record`
      : `${deliveryLimits.queueBytes}-byte`;
    return new Problem(
      "queue-overflow",
      `Coordinated delivery queue exceeded its ${bound} bound before it could be drained; delivery ${deliveryId} remains in the artifact log for retry`,
    );
  }
  entry.pendingDeliveries = queue;
  return undefined;
}

/** For intents that the session holds by now. */
export function acknowledge(entry: Entry, deliveryIds: string[]): void {
  entry.pendingDeliveries = entry.pendingDeliveries.filter(
    ({ deliveryId }) => !deliveryIds.includes(deliveryId),
  );
  entry.deliveryReceipts = latestReceipts([...entry.deliveryReceipts, ...deliveryIds]);
}
