export const eventVersion = 2;

export const artifactLimits = {
  /** One line of the log, without its newline. */
  rowBytes: 1024 * 1024,
  batchBytes: 256 * 1024,
  issuesPerBatch: 64,
  /** Texts are measured in UTF-16 code units. */
  textLength: 2000,
  toolLength: 128,
  eventIdLength: 128,
  turnIdLength: 256,
  pathLength: 4096,
  snapshotBytes: 1024 * 1024,
  shownOutputBytes: 64 * 1024,
  shownErrorBytes: 512,
  /** The reference's own: how many of the latest events and completions one reading returns. */
  returnedEvents: 1000,
};

export const lockTimes = { timeoutMs: 2000, staleMs: 30_000 };

export const artifactFiles = {
  log: "events.ndjson",
  staging: "output.md",
  snapshots: "outputs",
  owner: ".parent-session-id",
  cancelled: ".cancelled",
};

/** pi-subagentura keeps a child's folder at `<sessions>/<projects>/<one project>/<children>/<id>`. */
export const artifactLayout = { projects: "subagentura", children: "artifacts" };

/** Of an `eventId` or a `turnId`, as a character class. */
export const idCharacters = "A-Za-z0-9._:-";

export const subagentIdPattern = "^([0-9a-f]{8}){1,2}$";

export const eventTypes = ["turn_started", "tool_activity", "completion", "process_exited"] as const;
export const outcomes = ["done", "error", "cancelled"] as const;
export const issueCodes = ["artifact_malformed", "record_too_large", "artifact_unreadable"] as const;

/** The turn that a writer completes when the process ends before its first one. */
export const processTurnId = "process";

/** What protocol v1 wrote: rows with no version and no ids, and numbered copies of the output. */
export const v1 = {
  types: ["started", "tool_activity", "done", "error", "cancelled"],
  snapshotPattern: /^output-\d+\.md$/,
  lastRelease: "3.6.5",
  removedIn: "4.0.0",
};
