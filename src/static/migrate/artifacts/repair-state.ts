import { normaliseState, type State, validateStateEntry } from "../../../../reference/delivery/index.ts";
import { valueAt } from "../../../../reference/strict-roles/index.ts";
import { deliveryLimits, stateVersion } from "../../../../spec/profiles/delivery/protocol.ts";
import { isObject, type JsonObject } from "../../../base/json.ts";

export interface RepairedState {
  state: State;
  /** Why each entry that is gone could not stay, by its id. */
  droppedEntries: Map<string, string>;
}

/** Takes out whatever the new release's own reader objects to, until it has no objection. */
export function repairState(original: JsonObject): RepairedState {
  const droppedEntries = new Map<string, string>();
  const entries = Object.entries(isObject(original.states) ? structuredClone(original.states) : {});
  for (const [id] of entries.splice(0, Math.max(0, entries.length - deliveryLimits.stateEntries)))
    droppedEntries.set(id, `there are more than ${deliveryLimits.stateEntries} entries`);
  const file = { ...original, schemaVersion: stateVersion, states: Object.fromEntries(entries) };

  for (;;) {
    const { state, faults } = normaliseState(structuredClone(file), validateStateEntry);
    if (faults.length === 0) return { state, droppedEntries };
    // From the end, so that removing an intent moves no other that is still to go.
    const removed = new Set<string>();
    for (const { kind, path, why } of faults.toReversed()) {
      const place = kind === "removed-field" ? path : path.slice(0, kind === "intent" ? 4 : 2);
      if (removed.has(JSON.stringify(place))) continue;
      removed.add(JSON.stringify(place));
      if (kind === "shape") droppedEntries.set(String(path[1]), why);
      remove(file, place);
    }
  }
}

function remove(file: JsonObject, path: (string | number)[]): void {
  const [holder, key = ""] = [valueAt(file, path.slice(0, -1)), path.at(-1)];
  const value = valueAt(file, path);
  if (Array.isArray(holder)) holder.splice(Number(key), 1);
  // A queue is refused whole only for its length.
  else if (Array.isArray(value) && key === "pendingDeliveries") value.length = deliveryLimits.queuedIntents;
  else if (isObject(holder)) delete holder[key];
}
