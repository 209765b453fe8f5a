import { setTimeout as delay } from "node:timers/promises";
import { customTypes, ledgerVersion, manifestRetries } from "../../spec/profiles/delivery/protocol.ts";
import { isObject, prune } from "../artifacts/json.ts";
import type { CompletionEntry } from "../generated/completion-entry.ts";
import type { CompletionManifest } from "../generated/completion-manifest.ts";
import type { ConsumptionReceipt } from "../generated/consumption-receipt.ts";
import { validateCompletionEntry } from "../generated/validators/completion-entry.ts";
import { Groups } from "./groups.ts";
import { manifestOf } from "./manifest.ts";
import type { ParentSession, SessionRecord } from "./parent-session.ts";
import { Receipts, type Selector } from "./receipts.ts";

export type Completion = Omit<CompletionEntry, "schemaVersion" | "policy">;

/**
 * The one way by which any completion reaches the parent. What has been delivered is always read
 * from the session itself, so a new coordinator on the same session carries on where the last one stopped.
 */
export class Coordinator {
  readonly groups = new Groups();
  /** Set while a manifest that could not be sent waits for its next attempt. */
  retry?: Promise<void>;
  private readonly session: ParentSession;
  private readonly receipts: Receipts;
  private readonly delivered = new Set<string>();
  private readonly unannounced = new Map<string, CompletionEntry>();
  private recordsRead = 0;
  /** The completions of the manifest that the current turn was given. */
  private inFlight: string[] = [];
  private failures = 0;
  private isClosed = false;

  constructor(session: ParentSession, ledgerPath: string) {
    this.session = session;
    this.receipts = new Receipts(ledgerPath);
    this.catchUp();
  }

  /** Adds the completion's one entry. Once this returns, the session holds it. */
  publish({ groupId, ...completion }: Completion): void {
    if (this.isClosed) throw new Error("The parent session has ended.");
    this.catchUp();
    if (this.delivered.has(completion.completionId)) return;
    const isGrouped = groupId !== undefined && !this.groups.hasCompleted(groupId, completion);
    const entry: CompletionEntry = {
      schemaVersion: ledgerVersion,
      ...completion,
      ...(isGrouped ? { policy: "group", groupId } : { policy: "each" }),
      sequence: this.delivered.size,
      ownerSessionId: this.session.id,
    };
    // One that could not be read back would be delivered again and again.
    if (!validateCompletionEntry(entry))
      throw new Error(`The completion ${completion.completionId} is not a valid entry.`);
    this.session.append(customTypes.entry, entry);
    this.failures = 0;
  }

  /** Call it before handing a result to the model. If it throws, the result must be withheld. */
  consume(selector: Selector): void {
    this.catchUp();
    if (this.receipts.has(selector)) return;
    const receipt: ConsumptionReceipt = {
      schemaVersion: ledgerVersion,
      consumedAt: Date.now(),
      reason: "manual",
      ...selector,
    };
    this.receipts.save(receipt);
    try {
      this.session.append(customTypes.receipt, receipt);
    } catch {
      // The entry only mirrors the ledger.
    }
  }

  /** Wakes an idle parent if anything is ready. */
  flush(): void {
    if (this.isClosed || this.retry || this.failures > manifestRetries.count || !this.session.isIdle())
      return;
    const manifest = this.takeManifest();
    if (!manifest) return;
    try {
      this.session.send(manifest);
    } catch {
      this.inFlight = [];
      this.retryLater();
    }
  }

  /** What is ready, for a turn that is about to start. Nothing more is announced until that turn has ended. */
  takeManifest(): CompletionManifest | undefined {
    if (this.inFlight.length > 0) return undefined;
    this.catchUp();
    for (const [id, entry] of this.unannounced) if (this.receipts.covers(entry)) this.unannounced.delete(id);
    const ready = [...this.unannounced.values()].filter(
      ({ groupId, status }) => groupId === undefined || status === "error" || this.groups.isReleased(groupId),
    );
    if (ready.length === 0) return undefined;
    const manifest = manifestOf(ready);
    this.inFlight = manifest.details.completionIds;
    return manifest;
  }

  parentSettled(): void {
    this.groups.sealAll();
    this.catchUp();
    const wasLost = this.inFlight.some((id) => this.unannounced.has(id));
    this.inFlight = [];
    if (wasLost) this.retryLater();
    else this.failures = 0;
  }

  close(): void {
    this.isClosed = true;
  }

  private retryLater(): void {
    const { count, firstDelayMs, longestDelayMs } = manifestRetries;
    // A wait with no retry after it would only hold up the next result.
    if (++this.failures > count) return;
    this.retry = delay(Math.min(firstDelayMs * 2 ** (this.failures - 1), longestDelayMs)).then(() => {
      this.retry = undefined;
      this.flush();
    });
  }

  private catchUp(): void {
    const records = this.session.records();
    for (const record of records.slice(this.recordsRead)) this.absorb(record);
    this.recordsRead = records.length;
    this.receipts.readLedger();
  }

  private absorb({ customType, data }: SessionRecord): void {
    if (customType === customTypes.receipt) {
      this.receipts.note(data);
    } else if (customType === customTypes.manifest && isObject(data) && Array.isArray(data.completionIds)) {
      for (const id of data.completionIds) this.unannounced.delete(id);
    } else if (customType === customTypes.entry) {
      const entry = structuredClone(data);
      if (!prune(entry, validateCompletionEntry) || this.delivered.has(entry.completionId)) return;
      // A fork inherits entries, but not the children that they point to.
      if (entry.ownerSessionId !== this.session.id) return;
      this.delivered.add(entry.completionId);
      this.unannounced.set(entry.completionId, entry);
      if (entry.groupId !== undefined) this.groups.markCompleted(entry.groupId, entry);
    }
  }
}
