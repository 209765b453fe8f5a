import type { ExtensionAPI, ExtensionContext, SessionEntry } from "@earendil-works/pi-coding-agent";
import type { Journal } from "../../direct-tasks/continuation.ts";
import type { DirectWorkerRecord } from "../../generated/direct-worker-record.ts";
import { validateDirectWorkerRecord } from "../../generated/validators/direct-worker-record.ts";

const entryType = "rolecall-direct-worker";

/** Kept in the parent's own session, so that references outlast a reload or a resume. */
export function sessionJournal(pi: ExtensionAPI, { sessionManager }: ExtensionContext): Journal {
  const recordsIn = (entries: SessionEntry[]): DirectWorkerRecord[] =>
    entries.flatMap((entry) =>
      entry.type === "custom" && entry.customType === entryType && validateDirectWorkerRecord(entry.data)
        ? [entry.data]
        : [],
    );
  return {
    add: (record) => pi.appendEntry(entryType, record),
    all: () => recordsIn(sessionManager.getEntries()),
    onBranch: () => recordsIn(sessionManager.getBranch()),
  };
}
