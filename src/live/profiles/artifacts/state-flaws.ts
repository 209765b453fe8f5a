import { deliveryLimits } from "../../../../spec/profiles/delivery/protocol.ts";
import { isObject } from "../../../base/json.ts";
import type { Seen } from "../seen.ts";
import { fileIn } from "../seen-file.ts";

const lengthOf = (list: unknown): number => (Array.isArray(list) ? list.length : 0);

const over = (amount: number, limit: number, what: string): string[] =>
  amount > limit ? [`The state file has ${amount} ${what}, and the limit is ${limit}.`] : [];

/** Where the saved state is past a limit, or an entry has lost a key that its host needs. */
export function stateFlaws(seen: Seen): string[] {
  const { stateFile, entryKeys } = seen.latest("artifactPlaces");
  const { bytes = 0, part: states } = fileIn(seen, stateFile, "states");
  if (!isObject(states)) return [`${stateFile} holds no states.`];
  const entries = Object.values(states).filter(isObject);
  const { stateBytes, stateEntries, queuedIntents, queueBytes, keptReceipts } = deliveryLimits;
  return [
    ...over(bytes, stateBytes, "bytes"),
    ...over(entries.length, stateEntries, "entries"),
    ...entries.flatMap(({ pendingDeliveries = [], deliveryReceipts, ...entry }) => [
      ...over(lengthOf(pendingDeliveries), queuedIntents, "intents in one queue"),
      ...over(seen.bytesOf(JSON.stringify(pendingDeliveries)), queueBytes, "bytes in one queue"),
      ...over(lengthOf(deliveryReceipts), keptReceipts, "receipts in one entry"),
      ...Object.keys(entryKeys)
        .filter((key) => !(key in entry))
        .map((key) => `The saved entry ${entry.id} has no ${key}.`),
    ]),
  ];
}
