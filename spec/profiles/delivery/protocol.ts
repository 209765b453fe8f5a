export const stateVersion = 2;

/** The version of entries, manifests and receipts. It says nothing about the event protocol. */
export const ledgerVersion = 1;

export const deliveryLimits = {
  stateBytes: 8 * 1024 * 1024,
  stateEntries: 512,
  queuedIntents: 32,
  queueBytes: 256 * 1024,
  keptReceipts: 256,
  intentMessageLength: 500,
  labelLength: 160,
  groupMembers: 32,
  groups: 512,
  manifestRecords: 128,
  manifestBytes: 32 * 1024,
};

export const manifestRetries = { count: 8, firstDelayMs: 50, longestDelayMs: 5000 };

export const stateFileNames = {
  interactive: "subagentura-state.json",
  /** The reference host's, whose children have no pane. */
  paneless: "rolecall-artifacts-state.json",
};

/** The session that owns a state file which names none. */
export const defaultParent = "pi";

export const customTypes = {
  entry: "subagentura-completion",
  manifest: "subagent-manifest",
  receipt: "subagentura-completion-consumed",
};

export const manifestTag = "completion-manifest";

export const completionSources = ["interactive", "in-process", "workflow"] as const;

export const removedSpawnKeys = ["notifyOnComplete", "triggerTurnOnComplete"];

/** One of these makes the whole state file unsupported, whatever its value. */
export const removedStateKeys = {
  top: ["legacyCutoverOffset"],
  lifecycle: ["legacyTerminal"],
  intent: ["dispatchAttempted"],
  entry: [
    ...removedSpawnKeys,
    "lastInjectedEventTs",
    "lastSnapshotEventTs",
    "lastDeliveredEventTs",
    "lastDeliveredSessionByte",
    "sessionByteCursor",
    "sessionPartialLineStart",
    "sessionObservedByteCursor",
    "autoDoneForTurnAt",
    "lastStopReason",
    "lastStopReasonAt",
    "lastStopText",
    "legacyCutoverOffset",
    "legacyTerminal",
    "injected",
  ],
};

export const stateRefusalReasons = ["unreadable", "oversized", "malformed", "unsupported"] as const;

/** Why a host could not do something, in words that do not depend on the host. */
export const problemCauses = [
  ...stateRefusalReasons,
  "state-full",
  "lock-timeout",
  "queue-overflow",
  "receipt-not-saved",
  "removed-parameter",
  "invalid-request",
  "group-sealed",
  "group-full",
  "too-many-groups",
  "other",
] as const;
