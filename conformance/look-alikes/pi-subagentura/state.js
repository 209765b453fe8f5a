// .pi/subagentura-state.json. One bad entry makes the whole file unsupported, and it is then never rewritten.
import { isUtf8 } from "node:buffer";
import { mkdirSync, readFileSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { basename, dirname, isAbsolute, join } from "node:path";
import { isId, mebibyte, parseJson, statsOf } from "./artifact.js";

const removedKeys =
  "notifyOnComplete triggerTurnOnComplete lastInjectedEventTs lastSnapshotEventTs lastDeliveredEventTs lastDeliveredSessionByte sessionByteCursor sessionPartialLineStart sessionObservedByteCursor autoDoneForTurnAt lastStopReason lastStopReasonAt lastStopText legacyCutoverOffset legacyTerminal injected".split(
    " ",
  );

export const statePath = (cwd) => join(cwd, ".pi", "subagentura-state.json");
export const isGroupId = (value) => isId(value, 128) && /^[a-z0-9]/i.test(value);
const isObject = (value) => typeof value === "object" && value !== null && !Array.isArray(value);

function refuseIf(condition, reason = "unsupported") {
  if (condition) throw new Error(reason);
}

function toIntent(intent, { id, artifactDir }) {
  refuseIf(!isObject(intent) || intent.state !== "queued" || "dispatchAttempted" in intent);
  const { mode: _mode, triggerTurn: _trigger, completionGroupId, ...kept } = intent;
  refuseIf(
    kept.subagentId !== id ||
      kept.artifactDir !== artifactDir ||
      !isId(kept.deliveryId, 128) ||
      !isId(kept.turnId, 256),
  );
  if (kept.completionPolicy === "each") return kept;
  refuseIf(kept.completionPolicy !== "group" || !isGroupId(completionGroupId));
  return { ...kept, completionGroupId };
}

function toEntry(key, entry) {
  refuseIf(
    !isObject(entry) ||
      removedKeys.some((removed) => removed in entry) ||
      entry.lifecycle?.legacyTerminal !== undefined,
  );
  const {
    id,
    paneId,
    mux,
    muxSession,
    artifactDir,
    sessionFile,
    parentSessionId,
    activeTurnId,
    eventByteCursor,
  } = entry;
  const { pendingDeliveries = [], deliveryReceipts = [], lifecycle = {}, completionGroupId } = entry;
  refuseIf(id !== key || [paneId, artifactDir, sessionFile].some((value) => typeof value !== "string"));
  refuseIf(
    !["tmux", "zellij", "herdr"].includes(mux) || !isAbsolute(artifactDir) || basename(artifactDir) !== id,
  );
  refuseIf(!Array.isArray(pendingDeliveries) || pendingDeliveries.length > 32);
  const isGrouped = entry.completionPolicy === "group" && isGroupId(completionGroupId);
  return {
    ...{
      id,
      paneId,
      mux,
      muxSession,
      artifactDir,
      sessionFile,
      parentSessionId,
      activeTurnId,
      lifecycle,
      deliveryReceipts,
    },
    ...(isGrouped ? { completionPolicy: "group", completionGroupId } : { completionPolicy: "each" }),
    eventByteCursor: Number.isSafeInteger(eventByteCursor) && eventByteCursor >= 0 ? eventByteCursor : 0,
    pendingDeliveries: pendingDeliveries.map((intent) => toIntent(intent, entry)),
  };
}

function readState(path) {
  const stats = statsOf(path);
  if (!stats) return { schemaVersion: 2, parent: "pi", states: {} };
  refuseIf(!stats.isFile(), "unreadable");
  refuseIf(stats.size > 8 * mebibyte, "oversized");
  const bytes = readFileSync(path);
  refuseIf(!isUtf8(bytes), "unreadable");
  const state = parseJson(bytes.toString());
  refuseIf(!isObject(state), "malformed");
  refuseIf(state.schemaVersion !== 2 || !isObject(state.states) || "legacyCutoverOffset" in state);
  const entries = Object.entries(state.states);
  refuseIf(entries.length > 512, "oversized");
  const states = Object.fromEntries(entries.map(([key, entry]) => [key, toEntry(key, entry)]));
  return { schemaVersion: 2, parent: state.parent ?? "pi", states, telemetry: state.telemetry };
}

/** A file that is refused yields nothing, and nobody is told. */
export function loadEntries(cwd) {
  try {
    return Object.values(readState(statePath(cwd)).states);
  } catch {
    return [];
  }
}

function isAbandoned(lock) {
  const { pid } = parseJson(readFileSync(lock, "utf8")) ?? {};
  if (!(pid > 0)) return Date.now() - statsOf(lock).mtimeMs > 30_000;
  try {
    return !process.kill(pid, 0);
  } catch (error) {
    return error.code === "ESRCH";
  }
}

export function changeState(cwd, change) {
  const path = statePath(cwd);
  const lock = path.replace(/json$/, "lock");
  mkdirSync(dirname(path), { recursive: true });
  if (statsOf(lock) && !isAbandoned(lock))
    throw new Error(`timed out acquiring interactive state lock: ${lock}`);
  writeFileSync(lock, JSON.stringify({ pid: process.pid, token: "look-alike" }));
  try {
    const state = readState(path);
    change(state.states);
    refuseIf(Object.keys(state.states).length > 512, "state file exceeds 512 entries");
    const text = JSON.stringify(state);
    refuseIf(Buffer.byteLength(text) > 8 * mebibyte, `state file exceeds ${8 * mebibyte} bytes`);
    writeFileSync(`${path}.tmp`, text);
    renameSync(`${path}.tmp`, path);
  } catch (error) {
    throw new Error(`cannot mutate interactive state file ${path}: ${error.message}`);
  } finally {
    rmSync(lock, { force: true });
  }
}
