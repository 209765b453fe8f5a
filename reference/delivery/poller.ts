import { join } from "node:path";
import { artifactFiles } from "../../spec/profiles/artifacts/protocol.ts";
import { EventReader, throwIfUnreadable } from "../artifacts/event-reader.ts";
import type { Problem } from "../artifacts/problem.ts";
import { snapshotPath } from "../artifacts/snapshot.ts";
import type { DeliveryIntent } from "../generated/paneless-entry.ts";
import type { Completion, Coordinator } from "./coordinator.ts";
import { memberOf } from "./groups.ts";
import { takeIn } from "./intake.ts";
import { acknowledge } from "./queue.ts";
import type { Entry, State } from "./state.ts";
import type { StateStore } from "./state-store.ts";

// A poll blocks its process and soon comes round again, so it gives up on a held lock early.
const lockTimeoutMs = 250;

export function entriesOf({ states, parent }: State, sessionId: string): Entry[] {
  return Object.values(states).filter(({ parentSessionId = parent }) => parentSessionId === sessionId);
}

/**
 * Carries completions from one session's logs to its coordinator, in three steps that can each be
 * repeated: queue them and move the cursor in one write, publish them, then strike them off.
 */
export class Poller {
  private readonly store: StateStore;
  private readonly coordinator: Coordinator;
  private readonly sessionId: string;
  private readonly readers = new Map<string, EventReader>();

  constructor(store: StateStore, coordinator: Coordinator, sessionId: string) {
    this.store = store;
    this.coordinator = coordinator;
    this.sessionId = sessionId;
  }

  /** The session's children, after making sure that every barrier knows its members. */
  recover(): Entry[] {
    const entries = entriesOf(this.store.load(), this.sessionId);
    for (const entry of entries)
      for (const { completionGroupId } of [entry, ...entry.pendingDeliveries])
        if (completionGroupId) this.coordinator.groups.recover(completionGroupId, memberOf(entry.id));
    return entries;
  }

  /** Returns what went wrong. One child's trouble never holds up another. */
  poll(entries: Entry[]): unknown[] {
    const problems: unknown[] = [];
    for (const entry of entries) {
      try {
        this.follow(entry, problems);
      } catch (error) {
        problems.push(error);
      }
    }
    return problems;
  }

  private follow(loaded: Entry, problems: unknown[]): void {
    let entry: Entry | undefined = loaded;
    while (entry) {
      const { id, artifactDir, eventByteCursor: from }: Entry = entry;
      const known = this.readers.get(id);
      const reader = known?.cursor === from ? known : new EventReader(artifactDir, from);
      this.readers.set(id, reader);
      const batch = reader.poll();
      const hasMoved = reader.cursor !== from;
      let overflow: Problem | undefined;
      if (hasMoved) {
        entry = this.change(id, (latest) => {
          if (latest.eventByteCursor === from)
            overflow = takeIn(latest, batch, reader.cursor, this.sessionId);
        });
      }
      try {
        entry &&= this.drain(entry);
      } catch (error) {
        if (overflow) problems.push(overflow);
        throw error;
      }
      throwIfUnreadable(batch);
      if (!hasMoved) break;
    }
    if (entry?.lifecycle?.processStatus) this.retire(entry);
  }

  private drain(entry: Entry): Entry | undefined {
    if (entry.pendingDeliveries.length === 0) return entry;
    for (const intent of entry.pendingDeliveries) this.coordinator.publish(completionOf(intent, entry));
    const published = entry.pendingDeliveries.map(({ deliveryId }) => deliveryId);
    return this.change(entry.id, (latest) => acknowledge(latest, published));
  }

  /** A child that is gone and fully delivered needs no entry. Its artifact stays. */
  private retire({ id, completionGroupId }: Entry): void {
    // Its completion may have been a line that was skipped, and no other can follow.
    if (completionGroupId) this.coordinator.groups.markCompleted(completionGroupId, memberOf(id));
    this.store.mutate(({ states }) => delete states[id], lockTimeoutMs);
    this.readers.delete(id);
  }

  private change(id: string, apply: (entry: Entry) => void): Entry | undefined {
    return this.store.mutate(({ states: { [id]: entry } }) => {
      if (entry) apply(entry);
      return entry;
    }, lockTimeoutMs);
  }
}

function completionOf(intent: DeliveryIntent, { label, artifactDir }: Entry): Completion {
  return {
    completionId: intent.deliveryId,
    ...memberOf(intent.subagentId),
    turnId: intent.turnId,
    label: label ?? intent.subagentId,
    status: intent.status,
    groupId: intent.completionGroupId,
    // A row's own path is the child's word, and the manifest carries none of that to the model.
    references: [
      ...(intent.output ? [{ label: "output", value: snapshotPath(artifactDir, intent.eventId) }] : []),
      { label: "events", value: join(artifactDir, artifactFiles.log) },
    ],
    completedAt: intent.completedAt ?? Date.now(),
  };
}
