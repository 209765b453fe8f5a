import { posix, win32 } from "node:path";
import {
  defaultParent,
  deliveryLimits,
  removedStateKeys,
  stateVersion,
} from "../../spec/delivery-protocol.ts";
import type { Validator } from "../../spec/validator.ts";
import { isObject, type JsonObject, pathOf, prune } from "../artifacts/json.ts";
import type { DeliveryIntent, PanelessEntry } from "../generated/paneless-entry.ts";
import { validateDeliveryIntent } from "../generated/validators/delivery-intent.ts";

/** What delivery needs of an entry. One with a pane has more keys, which are kept. */
export type Entry = PanelessEntry &
  Required<Pick<PanelessEntry, "eventByteCursor" | "pendingDeliveries" | "deliveryReceipts">>;

export interface State {
  schemaVersion: typeof stateVersion;
  parent: string;
  states: Record<string, Entry>;
  telemetry?: unknown;
}

/** One reason for which a state file is unsupported. */
export interface StateFault {
  kind: "version" | "removed-field" | "intent" | "shape";
  path: (string | number)[];
  why: string;
}

type Report = (kind: StateFault["kind"], path: StateFault["path"], why: string) => void;

export function emptyState(parent: string = defaultParent): State {
  return { schemaVersion: stateVersion, parent, states: {} };
}

/** Normalises a parsed state file in place. It may be used only if there are no faults. */
export function normaliseState(
  file: JsonObject,
  validateEntry: Validator<PanelessEntry>,
): { state: State; faults: StateFault[] } {
  const faults: StateFault[] = [];
  const report: Report = (kind, path, why) => faults.push({ kind, path, why });
  const { schemaVersion, parent, states, telemetry } = file;
  const state = emptyState(typeof parent === "string" && parent !== "" ? parent : undefined);
  if (schemaVersion !== stateVersion) {
    const found = schemaVersion === undefined ? "missing" : JSON.stringify(schemaVersion).slice(0, 40);
    report("version", ["schemaVersion"], `schemaVersion is ${found}, and only ${stateVersion} is supported`);
  } else if (!isObject(states)) {
    report("shape", ["states"], "states is not an object");
  } else if (Object.keys(states).length > deliveryLimits.stateEntries) {
    report("shape", ["states"], `there are more than ${deliveryLimits.stateEntries} entries`);
  } else {
    reportRemoved(file, removedStateKeys.top, report);
    for (const [id, entry] of Object.entries(states))
      normaliseEntry(id, entry, validateEntry, below(report, "states", id));
    Object.assign(state, { states, telemetry });
  }
  return { state, faults };
}

function normaliseEntry(
  id: string,
  entry: unknown,
  validate: Validator<PanelessEntry>,
  report: Report,
): void {
  if (!isObject(entry)) {
    report("shape", [], "an entry is not an object");
    return;
  }
  reportRemoved(entry, removedStateKeys.entry, report);
  reportRemoved(entry.lifecycle, removedStateKeys.lifecycle, below(report, "lifecycle"));
  const { pendingDeliveries = [], deliveryReceipts } = entry;
  const intents = queueOf(pendingDeliveries, entry, below(report, "pendingDeliveries"));
  Object.assign(entry, { pendingDeliveries: [], deliveryReceipts: latestReceipts(deliveryReceipts) });

  if (!prune(entry, validate)) {
    for (const key of missingKeys(validate))
      report("shape", [key], `an entry's ${key} is missing or invalid`);
    return;
  }
  if (entry.id !== id) report("shape", ["id"], "an entry's id differs from its key");
  // Either kind of path, so that a file from another system can be judged.
  const isOwnFolder = [posix, win32].some(
    (path) => path.isAbsolute(entry.artifactDir) && path.basename(entry.artifactDir) === entry.id,
  );
  if (!isOwnFolder)
    report("shape", ["artifactDir"], "artifactDir is not an absolute path that ends in the id");
  entry.pendingDeliveries = intents;
  entry.eventByteCursor ??= 0;
  if (entry.completionPolicy === "group" && !entry.completionGroupId) entry.completionPolicy = "each";
  if (entry.completionPolicy !== "group") delete entry.completionGroupId;
}

function queueOf(queue: unknown, entry: JsonObject, report: Report): DeliveryIntent[] {
  if (Array.isArray(queue) && queue.length <= deliveryLimits.queuedIntents)
    return queue.filter((intent, index) => isReplayable(intent, entry, below(report, index)));
  report("intent", [], `pendingDeliveries is not a list of at most ${deliveryLimits.queuedIntents} intents`);
  return [];
}

function isReplayable(intent: unknown, entry: JsonObject, report: Report): boolean {
  const refuse = (path: string[], why: string): false => {
    report("intent", path, why);
    return false;
  };
  if (!isObject(intent)) return refuse([], "an intent is not an object");
  const removed = removedStateKeys.intent.find((key) => key in intent || intent.state === key);
  if (removed) return refuse([removed in intent ? removed : "state"], `an intent has ${removed}`);
  if (typeof intent.message === "string")
    intent.message = intent.message.slice(0, deliveryLimits.intentMessageLength);
  if (!prune(intent, validateDeliveryIntent)) {
    const keys = missingKeys(validateDeliveryIntent);
    return refuse(keys.slice(0, 1), `an intent has no valid ${keys.join(" or ")}`);
  }
  if (intent.subagentId !== entry.id) return refuse(["subagentId"], "an intent names another subagent");
  return (
    intent.artifactDir === entry.artifactDir || refuse(["artifactDir"], "an intent names another folder")
  );
}

function latestReceipts(receipts: unknown): string[] {
  const ids = Array.isArray(receipts) ? receipts.filter((id) => typeof id === "string") : [];
  return [...new Set(ids)].slice(-deliveryLimits.keptReceipts);
}

/** After `prune` has failed, what is left to complain of is missing keys. */
function missingKeys({ errors }: Validator<unknown>): string[] {
  return (errors ?? [])
    .filter(({ keyword }) => keyword !== "if")
    .map((problem) => String(problem.params.missingProperty ?? pathOf(problem)[0]));
}

function reportRemoved(value: unknown, keys: string[], report: Report): void {
  for (const key of keys)
    if (isObject(value) && key in value) report("removed-field", [key], `${key} is a removed field`);
}

function below(report: Report, ...prefix: StateFault["path"]): Report {
  return (kind, path, why) => report(kind, [...prefix, ...path], why);
}
