import { artifactLimits } from "../../spec/profiles/artifacts/protocol.ts";
import { type ArtifactQuery, artifactQueryTables } from "../generated/artifact-query.ts";
import type { ArtifactSummary } from "../generated/artifact-summary.ts";
import type { CompletionEvent } from "../generated/completion-event.ts";
import { TooLarge } from "./files.ts";
import { readSnapshot, readStaging, type SnapshotFault } from "./snapshot.ts";
import type { Turns } from "./turns.ts";

export interface Selection extends Pick<ArtifactSummary, "status" | "outputState" | "turnId"> {
  completion?: CompletionEvent;
  raw?: string;
  /** Why there is no output, or why it is not final. */
  note?: string;
}

export const snapshotFaults: Record<SnapshotFault, string> = {
  elsewhere: "the row names a path that is not the folder's own",
  "linked-folder": "the folder of snapshots is a link",
  missing: "the file is missing",
  "not-a-file": "it is not a regular file",
  unreadable: "it cannot be read",
  length: "its length has changed",
  hash: "its hash has changed",
};

/** A completed turn gives its snapshot or nothing. Only the running turn, asked for by default, gives staging. */
export function selectOutput(folder: string, turns: Turns, query: ArtifactQuery): Selection {
  const { includeOutput = artifactQueryTables.defaults.includeOutput } = query;
  const turnId = query.turnId ?? turns.lastStarted ?? turns.lastCompleted;
  const completion = turnId === undefined ? undefined : turns.completions.get(turnId);
  const status = completion?.outcome ?? turns.exit?.status ?? "running";
  const selected: Omit<Selection, "outputState"> = { status, turnId, completion };
  const noSnapshot = (why: string): string => `(no immutable snapshot for turnId ${turnId}): ${why}.`;

  if (!includeOutput && query.turnId === undefined) return { ...selected, outputState: "not_requested" };
  if (completion) {
    const snapshot = completion.output && readSnapshot(folder, completion.eventId, completion.output);
    if (Buffer.isBuffer(snapshot)) return { ...selected, ...returning(snapshot) };
    const why = snapshot ? snapshotFaults[snapshot] : (completion.outputError?.code ?? "none was taken");
    return { ...selected, outputState: "missing", note: noSnapshot(why) };
  }
  if (query.turnId !== undefined) {
    const note = noSnapshot("it has no completion");
    return turns.exit
      ? { turnId, status: "not_found", outputState: "unavailable", note }
      : { turnId, status: "running", outputState: "pending", note };
  }
  if (turns.exit)
    return { ...selected, outputState: "missing", note: "The process ended with no completion." };
  const staged = stagedOutput(folder);
  return staged?.length
    ? { ...selected, ...returning(staged), note: "This output is not final." }
    : { ...selected, outputState: "pending", note: "There is no output yet." };
}

function returning(content: Buffer): Pick<Selection, "raw" | "outputState"> {
  return { raw: content.toString(), outputState: content.length > 0 ? "available" : "empty" };
}

function stagedOutput(folder: string): Buffer | undefined {
  try {
    return readStaging(folder);
  } catch (cause) {
    const message =
      cause instanceof TooLarge
        ? `Output exceeds the safe read limit (${cause.bytes} bytes; maximum ${artifactLimits.snapshotBytes} bytes).`
        : "Output could not be read safely.";
    throw new Error(message, { cause });
  }
}
