import { artifactFiles, artifactLimits, v1 } from "../profiles/artifacts/protocol.ts";
import { stateFileNames } from "../profiles/delivery/protocol.ts";
import type { ExampleFiles, Explanation } from "./explanation.ts";

const { log } = artifactFiles;
const checkLog = `check ${log}`;
const statePath = `.pi/${stateFileNames.interactive}`;
const checkState = `check ${statePath}`;

const row = (eventId: string, type: string, keys: object): object => ({
  version: 2,
  eventId,
  turnId: "u7",
  ts: 1000,
  type,
  ...keys,
});
const started = row("e1", "turn_started", { status: "running" });
const completed = (keys: object = {}): object =>
  row("e2", "completion", { status: "done", outcome: "done", source: "explicit", ...keys });
const exited = row("e3", "process_exited", { status: "done", exitCode: 0 });
const lines = (...rows: object[]): string => rows.map((each) => `${JSON.stringify(each)}\n`).join("");
const logOf = (...rows: object[]): ExampleFiles => ({ [log]: lines(...rows) });
const wholeTurn = logOf(started, completed());

/** `{folder}` stands for the absolute path of the example's folder. */
const withSnapshot = (path = "{folder}/outputs/e2.md"): ExampleFiles =>
  logOf(
    started,
    completed({
      output: { path, bytes: 3, sha256: "dc51b8c96c2d745df3bd5590d990230a482fd247123599548e0632fdbf97fc22" },
    }),
  );
const snapshot = { "outputs/e2.md": "ok\n" };
const intactSnapshot = { ...withSnapshot(), ...snapshot };

const id = "a1b2c3d4";
const artifactDir = `/demo/artifacts/${id}`;
const intent = {
  deliveryId: "d1",
  subagentId: id,
  turnId: "u7",
  eventId: "e2",
  status: "done",
  artifactDir,
  state: "queued",
};

function stateWith(entryKeys: object, schemaVersion = 2): ExampleFiles {
  const entry = {
    id,
    paneId: "%3",
    mux: "tmux",
    artifactDir,
    sessionFile: "/demo/child.jsonl",
    ...entryKeys,
  };
  return { [statePath]: `${JSON.stringify({ schemaVersion, states: { [id]: entry } })}\n` };
}

export const artifactCodes = {
  "event-invalid": {
    severity: "error",
    summary: "A line of an event log is not a v2 row.",
    reason: "A host skips the line. If it was a completion, the parent never hears that the turn ended.",
    command: checkLog,
    bad: logOf(started, completed({ source: undefined })),
    good: wholeTurn,
  },
  "event-too-large": {
    severity: "error",
    summary: `A line of an event log is over ${artifactLimits.rowBytes / 2 ** 20} MiB.`,
    reason:
      "A host skips the line unread, and delivers an error in its place. Output belongs in a snapshot, not in a row.",
    command: checkLog,
    bad: { [log]: { text: "x", times: artifactLimits.rowBytes + 1 } },
    good: wholeTurn,
  },
  "event-encoding": {
    severity: "error",
    summary: "An event log is not UTF-8 with a line feed after each row.",
    reason:
      "A host replaces a torn character, loses the first row to a byte order mark, and finds no rows at all in UTF-16 or between bare carriage returns.",
    command: checkLog,
    bad: { [log]: { text: `\ufeff${lines(started)}`, encoding: "utf16le" } },
    good: wholeTurn,
  },
  "event-normalised": {
    severity: "warning",
    summary: "A row is accepted, but is not what a writer must emit.",
    reason:
      "A host sets its status, cuts its long texts, and drops its unknown keys and invalid optional values.",
    command: checkLog,
    bad: logOf(started, completed({ exitCode: "0" })),
    good: logOf(started, completed({ exitCode: 0 })),
  },
  "event-v1": {
    severity: "warning",
    summary: "An event log has protocol-v1 rows.",
    reason: `pi-subagentura ${v1.removedIn} and later return no v1 row, so a turn that only they record looks as if it never ran. Nothing is migrated or deleted; ${v1.lastRelease} is the last release that reads them.`,
    command: checkLog,
    bad: logOf({ ts: 1900, type: "done", status: "done", exitCode: 0 }),
    good: wholeTurn,
  },
  "log-unfinished": {
    severity: "info",
    summary: "The last line of an event log has no newline yet, or an artifact folder has no log yet.",
    reason:
      "That is how a log looks while it is being written. A host waits for the newline, and so does rolecall.",
    command: checkLog,
    bad: { [log]: `${lines(started)}{"version":2,"eve` },
    good: wholeTurn,
  },
  "turn-out-of-order": {
    severity: "warning",
    summary: "A turn has rows before its `turn_started`, or starts twice.",
    reason: "A host reads the latest turn from `turn_started`, so it may show the output of another.",
    command: checkLog,
    bad: logOf(completed()),
    good: wholeTurn,
  },
  "turn-completed-twice": {
    severity: "error",
    summary: "A turn has a second completion.",
    reason: "A writer records one. A host reads and delivers only the first, whatever the second says.",
    command: checkLog,
    bad: logOf(started, completed(), completed({ eventId: "e3" })),
    good: wholeTurn,
  },
  "turn-never-completed": {
    severity: "error",
    summary: "The process ended, and its turn has no completion.",
    reason:
      "Only a completion is delivered, so the parent and the turn's group wait for ever. A turn that another replaced, as steering does, is only a note.",
    command: checkLog,
    bad: logOf(started, exited),
    good: logOf(started, completed(), exited),
  },
  "snapshot-missing": {
    severity: "error",
    summary: "A completion's snapshot is not there, or is not a regular file.",
    reason: "A host returns no output for that turn, and never falls back to `output.md`.",
    command: checkLog,
    bad: withSnapshot(),
    good: intactSnapshot,
  },
  "snapshot-altered": {
    severity: "error",
    summary: "A snapshot differs from the length or hash in its completion.",
    reason: "A snapshot is immutable. A host returns no output for that turn.",
    command: checkLog,
    bad: { ...withSnapshot(), "outputs/e2.md": "no\n" },
    good: intactSnapshot,
  },
  "snapshot-outside": {
    severity: "error",
    summary: "A completion names a snapshot outside its own folder.",
    reason:
      "The path must be exactly `<folder>/outputs/<eventId>.md`. It is absolute, so a folder that is moved or copied loses its outputs.",
    command: checkLog,
    bad: { ...withSnapshot("/elsewhere/outputs/e2.md"), ...snapshot },
    good: intactSnapshot,
  },
  "snapshot-v1": {
    severity: "warning",
    summary: "An artifact folder has numbered outputs of protocol v1.",
    reason: `pi-subagentura ${v1.removedIn} and later never read \`output-N.md\`, and have no numeric \`turn\`. The files stay, and can be opened by hand.`,
    command: "check .",
    bad: { ...wholeTurn, "output-1.md": "ok\n" },
    good: wholeTurn,
  },
  "state-version": {
    severity: "error",
    summary: "A state file is not of schema 2.",
    reason:
      "A host loads nothing from it and migrates nothing. Every change fails, so no interactive subagent can start.",
    command: checkState,
    bad: stateWith({}, 1),
    good: stateWith({}),
  },
  "state-removed-field": {
    severity: "error",
    summary: "A state file has a field that was removed with protocol v1.",
    reason:
      "The whole file is refused, whatever the value. Release 3 of pi-subagentura wrote such fields under schema 2.",
    command: checkState,
    bad: stateWith({ sessionByteCursor: 0 }),
    good: stateWith({}),
  },
  "state-intent": {
    severity: "error",
    summary: "A state file has a queued delivery that cannot be replayed.",
    reason:
      "An intent needs an `each` or `group` policy, the state `queued` and its own entry's id and folder. Otherwise the whole file is refused.",
    command: checkState,
    bad: stateWith({ pendingDeliveries: [intent] }),
    good: stateWith({ pendingDeliveries: [{ ...intent, completionPolicy: "each" }] }),
  },
  "state-invalid": {
    severity: "error",
    summary: "A state file is unreadable, oversized or malformed, or has a bad entry.",
    reason: "A host loads nothing from it. Every change fails, and the file is left as it is.",
    command: checkState,
    bad: stateWith({ mux: "screen" }),
    good: stateWith({}),
  },
} satisfies Record<string, Explanation>;
