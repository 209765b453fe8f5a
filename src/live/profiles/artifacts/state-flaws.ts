import type { ArtifactPlaces } from "../../../../spec/generated/operations.ts";
import { deliveryLimits } from "../../../../spec/profiles/delivery/protocol.ts";
import { isObject, parseObject } from "../../../base/json.ts";
import { contentOf } from "./files.ts";

const lengthOf = (list: unknown): number => (Array.isArray(list) ? list.length : 0);

const over = (amount: number, limit: number, what: string): string[] =>
  amount > limit ? [`The state file has ${amount} ${what}, and the limit is ${limit}.`] : [];

/** Where the saved state is past a limit, or an entry has lost a key that its host needs. */
export function stateFlaws({ stateFile, entryKeys }: ArtifactPlaces): string[] {
  const content = contentOf(stateFile);
  const states = parseObject(String(content))?.states;
  if (!content || !isObject(states)) return [`${stateFile} holds no states.`];
  const entries = Object.values(states).filter(isObject);
  const { stateBytes, stateEntries, queuedIntents, queueBytes, keptReceipts } = deliveryLimits;
  return [
    ...over(content.length, stateBytes, "bytes"),
    ...over(entries.length, stateEntries, "entries"),
    ...entries.flatMap(({ pendingDeliveries = [], deliveryReceipts, ...entry }) => [
      ...over(lengthOf(pendingDeliveries), queuedIntents, "intents in one queue"),
      ...over(Buffer.byteLength(JSON.stringify(pendingDeliveries)), queueBytes, "bytes in one queue"),
      ...over(lengthOf(deliveryReceipts), keptReceipts, "receipts in one entry"),
      ...Object.keys(entryKeys)
        .filter((key) => !(key in entry))
        .map((key) => `The saved entry ${entry.id} has no ${key}.`),
    ]),
  ];
}
