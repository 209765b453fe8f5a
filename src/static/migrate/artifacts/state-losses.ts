import { join } from "node:path";
import { isDeepStrictEqual } from "node:util";
import type { Entry } from "../../../../reference/delivery/index.ts";
import { artifactFiles } from "../../../../spec/profiles/artifacts/protocol.ts";
import { isObject, type JsonObject } from "../../../base/json.ts";
import { quoted } from "../../../base/phrases.ts";
import type { Plan } from "../plan.ts";
import { answerPlace, folderOf, type OldRows, oldRowsIn } from "./old-log.ts";
import type { RepairedState } from "./repair-state.ts";

/** A sentence for each field, entry and result that the new file lacks. */
export function stateLosses(old: JsonObject, { state, droppedEntries }: RepairedState, plan: Plan): string[] {
  const { states, schemaVersion: _version, ...top } = old;
  if (!isObject(states)) return droppedFields({ ...top, states }, state, "");
  const ofEntries = Object.entries(states).flatMap(([id, entry]) => {
    const why = droppedEntries.get(id);
    return [
      ...(why ? [`Drops the entry ${quoted(id)}, as ${why}.`] : []),
      ...(isObject(entry) ? entryLosses(id, entry, why ? undefined : state.states[id], plan) : []),
    ];
  });
  return [...droppedFields(top, state, ""), ...ofEntries];
}

function entryLosses(id: string, entry: JsonObject, kept: Entry | undefined, plan: Plan): string[] {
  const { pendingDeliveries, ...fields } = entry;
  const intents = [pendingDeliveries].flat().filter(isObject);
  const ofIntents = intents.flatMap((intent, index) => {
    const now = kept?.pendingDeliveries.find(({ deliveryId }) => deliveryId === intent.deliveryId);
    return now
      ? droppedFields(intent, now, `states.${id}.pendingDeliveries.${index}.`)
      : undeliveredIntent(id, intent, entry, plan);
  });
  return [
    ...(kept ? droppedFields(fields, kept, `states.${id}.`) : []),
    ...(intents.length > 0 ? ofIntents : undeliveredOldResult(id, entry, plan)),
  ];
}

function droppedFields(before: JsonObject, after: object, prefix: string): string[] {
  const kept = new Map<string, unknown>(Object.entries(after));
  return Object.entries(before).flatMap(([key, value]) => {
    const now = kept.get(key);
    if (value === undefined || isDeepStrictEqual(value, now)) return [];
    if (isObject(value) && isObject(now)) return droppedFields(value, now, `${prefix}${key}.`);
    const was = typeof value === "object" && value !== null ? "" : ` (${quoted(String(value))})`;
    return [`${now === undefined ? "Drops" : "Resets"} the field ${prefix}${key}${was}.`];
  });
}

function textPlace(entry: JsonObject, plan: Plan): string {
  const folder = folderOf(entry);
  return folder ? ` ${answerPlace(folder, plan)}` : "";
}

function undeliveredIntent(id: string, intent: JsonObject, entry: JsonObject, plan: Plan): string {
  const { turnId, status, output } = intent;
  const snapshot = isObject(output) && typeof output.path === "string" ? output.path : undefined;
  const where = snapshot ? ` Its text is in ${plan.shown(snapshot)}.` : textPlace(entry, plan);
  return `Undelivered: the result of ${quoted(id)}, turn ${quoted(String(turnId))} (${quoted(String(status))}), will not be announced.${where}`;
}

/** A v1 result has no intent. It was delivered only if one of the entry's marks has passed it. */
function undeliveredOldResult(id: string, entry: JsonObject, plan: Plan): string[] {
  const folder = folderOf(entry);
  let result: OldRows["lastResult"];
  try {
    result = folder === undefined ? undefined : oldRowsIn(join(folder, artifactFiles.log)).lastResult;
  } catch {
    // The note on that folder says that its log cannot be read.
  }
  if (!result) return [];
  const marks = [entry.lastDeliveredEventTs, entry.lastInjectedEventTs];
  const isDelivered =
    Number(entry.eventByteCursor) > result.offset ||
    marks.some((mark) => Number(mark ?? Number.NaN) >= Number(result.ts));
  const message = `Undelivered, as far as this file shows: the last result of ${quoted(id)} (${result.outcome}) is a v1 row, and will not be announced.`;
  return isDelivered ? [] : [message + textPlace(entry, plan)];
}
