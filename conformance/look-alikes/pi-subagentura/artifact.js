// One child's folder: its log of events, its staged output and its snapshots.
import { createHash, randomUUID } from "node:crypto";
import { appendFileSync, lstatSync, mkdirSync, readFileSync, realpathSync, writeFileSync } from "node:fs";
import { join } from "node:path";

export const mebibyte = 1024 * 1024;
const batchBytes = 256 * 1024;
const outcomes = ["done", "error", "cancelled"];
const sources = ["agent_settled", "agent_end", "explicit", "process_exit", "parent"];
const sessionOrigins = ["session_start", "session_shutdown"];
const origins = [
  ...sessionOrigins,
  "signal",
  "cancel_subagent",
  "cancel_all",
  "workflow",
  "supervisor",
  "cancel_interactive_subagent",
  "supervisor_descendant",
];
const lifecycleReasons = ["startup", "reload", "resume", "quit", "new", "fork", "unknown"];
const terminations = [
  "normal_exit",
  "active_tool",
  "active_turn",
  "signal",
  "nonzero_exit",
  "cancelled",
  "unknown",
];

export const sha256 = (content) => createHash("sha256").update(content).digest("hex");
export const isId = (value, longest) =>
  typeof value === "string" && /^[\w.:-]+$/.test(value) && value.length <= longest;
export const statsOf = (path) => lstatSync(path, { throwIfNoEntry: false });
const among = (values, value) => (values.includes(value) ? value : undefined);
const cut = (value, longest = 2000) => (typeof value === "string" ? value.slice(0, longest) : undefined);
const whole = (value) => (Number.isSafeInteger(value) ? value : undefined);

export function parseJson(text) {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}

function completionKeys(row) {
  const { outcome, source } = row;
  const [{ path, bytes, sha256: hash }, failure] = [row.output ?? {}, row.outputError ?? {}];
  const origin =
    outcome === "cancelled" && source === "parent" ? among(origins, row.cancellationOrigin) : undefined;
  const isTooLarge =
    failure.code === "output_too_large" && failure.maxBytes === mebibyte && whole(failure.bytes) > mebibyte;
  const isUnavailable = failure.code === "output_unavailable" && typeof failure.message === "string";
  return {
    status: outcome,
    outcome,
    source,
    output:
      cut(path, 4096) === path && path && whole(bytes) >= 0 && /^[0-9a-f]{64}$/i.test(hash)
        ? { path, bytes, sha256: hash }
        : undefined,
    outputError: isTooLarge || isUnavailable ? failure : undefined,
    exitCode: whole(row.exitCode),
    errorMessage: cut(row.errorMessage),
    summary: cut(row.summary),
    cancellationOrigin: origin,
    cancellationLifecycleReason: sessionOrigins.includes(origin)
      ? among(lifecycleReasons, row.cancellationLifecycleReason)
      : undefined,
    agentStopReason:
      outcome === "error" && source === "agent_settled"
        ? among(["error", "aborted"], row.agentStopReason)
        : undefined,
  };
}

function keysOfType(row) {
  const { type, phase, status } = row;
  if (type === "turn_started") return {};
  if (type === "tool_activity" && ["start", "end"].includes(phase))
    return { phase, tool: cut(row.tool, 128), summary: cut(row.summary) };
  if (type === "completion" && outcomes.includes(row.outcome) && sources.includes(row.source))
    return completionKeys(row);
  if (type !== "process_exited" || !outcomes.includes(status) || whole(row.exitCode) === undefined)
    return undefined;
  return {
    status,
    exitCode: row.exitCode,
    terminationReason: among(terminations, row.terminationReason),
    signal: among(["SIGHUP", "SIGINT", "SIGKILL", "SIGTERM"], row.signal),
    lastTool: isId(row.lastTool, 128) ? row.lastTool : undefined,
  };
}

function toEvent(row) {
  const { version, eventId, turnId, ts, type } = row ?? {};
  const keys =
    version === 2 &&
    Number.isFinite(ts) &&
    ts >= 0 &&
    isId(eventId, 128) &&
    isId(turnId, 256) &&
    keysOfType(row);
  return (
    keys &&
    JSON.parse(
      JSON.stringify({
        version,
        eventId,
        turnId,
        ts,
        type,
        status: "running",
        message: cut(row.message),
        ...keys,
      }),
    )
  );
}

/** The finished lines after a cursor. A poll takes one batch, which is extended only for a first line that is long. */
export function readLines(folder, cursor = 0, limit = batchBytes) {
  const path = join(folder, "events.ndjson");
  const log = statsOf(path)?.isFile() ? readFileSync(path) : Buffer.alloc(0);
  const lines = [];
  for (
    let start = cursor, end = log.indexOf(10, start);
    end !== -1;
    start = end + 1, end = log.indexOf(10, start)
  ) {
    if (lines.length > 0 && end - cursor > limit) break;
    const isTooLarge = end - start > mebibyte;
    lines.push({
      start,
      end: end + 1,
      isTooLarge,
      event: !isTooLarge && toEvent(parseJson(log.toString("utf8", start, end))),
    });
  }
  return lines;
}

export const readEvents = (folder) => readLines(folder, 0, Infinity).flatMap(({ event }) => event || []);

export const snapshotPath = (folder, eventId) => join(folder, "outputs", `${eventId}.md`);

export function readSnapshot(folder, { eventId, output }) {
  const path = snapshotPath(folder, eventId);
  if (
    output?.path !== path ||
    !statsOf(path)?.isFile() ||
    realpathSync(path) !== snapshotPath(realpathSync(folder), eventId)
  )
    return undefined;
  const content = readFileSync(path);
  return content.length === output.bytes && sha256(content) === output.sha256.toLowerCase()
    ? content.toString()
    : undefined;
}

export function appendEvent(folder, row) {
  const event = { version: 2, eventId: randomUUID(), ts: Date.now(), status: "running", ...row };
  appendFileSync(join(folder, "events.ndjson"), `${JSON.stringify(event)}\n`);
}

/** Completes the latest turn unless it is complete. Its output is `output.md`, never the model's reply. */
export function completeTurn(folder, outcome, source, others) {
  const events = readEvents(folder);
  const turnId = events.findLast(({ type }) => type === "turn_started")?.turnId ?? "process";
  if (events.some((event) => event.type === "completion" && event.turnId === turnId)) return turnId;
  const [eventId, staged] = [randomUUID(), join(folder, "output.md")];
  const content = statsOf(staged) ? readFileSync(staged) : Buffer.alloc(0);
  const output = { path: snapshotPath(folder, eventId), bytes: content.length, sha256: sha256(content) };
  mkdirSync(join(folder, "outputs"), { recursive: true });
  writeFileSync(output.path, content);
  appendEvent(folder, {
    eventId,
    turnId,
    type: "completion",
    status: outcome,
    outcome,
    source,
    output,
    ...others,
  });
  return turnId;
}
