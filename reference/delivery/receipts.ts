import { dirname } from "node:path";
import { appendLine, makeFolder } from "../artifacts/files.ts";
import { parseObject } from "../artifacts/json.ts";
import { LineReader } from "../artifacts/lines.ts";
import { Problem } from "../artifacts/problem.ts";
import type { CompletionEntry } from "../generated/completion-entry.ts";
import type { ConsumptionReceipt } from "../generated/consumption-receipt.ts";
import { validateConsumptionReceipt } from "../generated/validators/consumption-receipt.ts";

export type Selector = Pick<CompletionEntry, "source" | "sourceId" | "turnId">;

const keyOf = ({ source, sourceId, turnId }: Partial<Selector>): string =>
  JSON.stringify([source, sourceId, turnId]);

/** The results that the parent already has. The ledger holds them even where the session file does not. */
export class Receipts {
  private readonly ledger: LineReader;
  private readonly completionIds = new Set<string>();
  private readonly selectors = new Set<string>();

  constructor(ledgerPath: string) {
    this.ledger = new LineReader(ledgerPath);
  }

  /** Anything that is not a receipt is passed over. */
  note(receipt: unknown): void {
    if (!validateConsumptionReceipt(receipt)) return;
    for (const id of receipt.completionIds ?? []) this.completionIds.add(id);
    this.selectors.add(keyOf(receipt));
  }

  has(selector: Selector): boolean {
    return this.selectors.has(keyOf(selector));
  }

  covers(completion: CompletionEntry): boolean {
    return this.completionIds.has(completion.completionId) || this.has(completion);
  }

  readLedger(): void {
    try {
      while (this.ledger.next({ line: (text) => this.note(parseObject(text)), tooLarge() {} }));
    } catch {
      // Without its receipts a result is announced once more, which is better than never.
    }
  }

  save(receipt: ConsumptionReceipt): void {
    try {
      makeFolder(dirname(this.ledger.path));
      appendLine(this.ledger.path, JSON.stringify(receipt), true);
    } catch (error) {
      throw new Problem(
        "receipt-not-saved",
        `Could not persist the result consumption receipt. The result is retained; retry collection when storage is available. ${error}`,
        error,
      );
    }
  }
}
