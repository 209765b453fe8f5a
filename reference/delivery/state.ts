import { posix, win32 } from "node:path";
import {
  defaultParent,
  deliveryLimits,
  removedStateKeys,
  stateVersion,
} from "../../spec/profiles/delivery/protocol.ts";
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
  kind: "version" | "size" | "removed-field" | "intent" | "shape";
  path: (string | number)[];
  why: string;
}

/** Without a `kind`, the fault is one of shape. */
type Report = (path: StateFault["path"], why: string, kind?: StateFault["kind"]) => void;

export function emptyState(parent: string = defaultParent): State {
  return { schemaVersion: stateVersion, parent, states: {} };
}

/** Normalises a parsed state file in place. It may be used only if there are no faults. */
export function normaliseState(
  file: JsonObject,
  validateEntry: Validator<PanelessEntry>,
): { state: State; faults: StateFault[] } {
  const faults: StateFault[] = [];
  const report: Report = (path, why, kind = "shape") => faults.push({ kind, path, why });
  const { schemaVersion, parent, states, telemetry } = file;
  const state = emptyState(typeof parent === "string" && parent !== "" ? parent : undefined);
  if (schemaVersion !== stateVersion) {
    const found = JSON.stringify(schemaVersion)?.slice(0, 40) ?? "missing";
    report(["schemaVersion"], `schemaVersion is ${found}, and only ${stateVersion} is supported`, "version");
  } else if (!isObject(states)) {
    report(["states"], "states is not an object");
  } else if (Object.keys(states).length > deliveryLimits.stateEntries) {
    report(["states"], `there are more than ${deliveryLimits.stateEntries} entries`, "size");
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
    report([], "an entry is not an object");
    return;
  }
  reportRemoved(entry, removedStateKeys.entry, report);
  reportRemoved(entry.lifecycle, removedStateKeys.lifecycle, below(report, "lifecycle"));
  const { pendingDeliveries = [], deliveryReceipts } = entry;
  normaliseQueue(pendingDeliveries, entry, (path, why) =>
    report(["pendingDeliveries", ...path], why, "intent"),
  );
  Object.assign(entry, { pendingDeliveries: [], deliveryReceipts: latestReceipts(deliveryReceipts) });

  // Without its session or server, an entry would point at some other pane, so these are never dropped.
  const addresses = ["muxSession", "muxServer"].filter((key) => entry[key] && typeof entry[key] === "string");
  if (!prune(entry, validate)) {
    for (const key of missingKeys(validate)) report([key], `an entry's ${key} is missing or invalid`);
    return;
  }
  for (const key of addresses)
    if (!(key in entry)) report([key], `an entry's ${key} does not suit its multiplexer`);
  if (entry.id !== id) report(["id"], "an entry's id differs from its key");
  // Either kind of path, so that a file from another system can be judged.
  const isOwnFolder = [posix, win32].some(
    (path) => path.isAbsolute(entry.artifactDir) && path.basename(entry.artifactDir) === entry.id,
  );
  if (!isOwnFolder) report(["artifactDir"], "artifactDir is not an absolute path that ends in the id");
  entry.pendingDeliveries = pendingDeliveries as DeliveryIntent[];
  entry.eventByteCursor ??= 0;
  if (entry.completionPolicy !== "group") delete entry.completionGroupId;
  else if (!entry.completionGroupId) entry.completionPolicy = "each";
}

function normaliseQueue(queue: unknown, entry: JsonObject, report: Report): void {
  if (!Array.isArray(queue) || queue.length > deliveryLimits.queuedIntents)
    report([], `pendingDeliveries is not a list of at most ${deliveryLimits.queuedIntents} intents`);
  else for (const [index, intent] of queue.entries()) normaliseIntent(intent, entry, below(report, index));
}

function normaliseIntent(intent: unknown, entry: JsonObject, report: Report): void {
  if (!isObject(intent)) {
    report([], "an intent is not an object");
    return;
  }
  if (typeof intent.message === "string")
    intent.message = intent.message.slice(0, deliveryLimits.intentMessageLength);
  const removed = removedStateKeys.intent.find((key) => key in intent || intent.state === key);
  if (removed) {
    report([removed in intent ? removed : "state"], `an intent has ${removed}`);
  } else if (!prune(intent, validateDeliveryIntent)) {
    const keys = missingKeys(validateDeliveryIntent);
    report(keys.slice(0, 1), `an intent has no valid ${keys.join(" or ")}`);
  } else if (intent.subagentId !== entry.id) {
    report(["subagentId"], "an intent names another subagent");
  } else if (intent.artifactDir !== entry.artifactDir) {
    report(["artifactDir"], "an intent names another folder");
  }
}

export function latestReceipts(receipts: unknown): string[] {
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
    if (isObject(value) && key in value) report([key], `${key} is a removed field`, "removed-field");
}

function below(report: Report, ...prefix: StateFault["path"]): Report {
  return (path, why, kind) => report([...prefix, ...path], why, kind);
}
