import { artifactLimits, subagentIdPattern } from "../../spec/profiles/artifacts/protocol.ts";
import { messageOf } from "../catalog/role.ts";
import type { ArtifactQuery } from "../generated/artifact-query.ts";
import type { ArtifactSummary } from "../generated/artifact-summary.ts";
import type { CompletionEvent } from "../generated/completion-event.ts";
import type { ArtifactEvent } from "./event.ts";
import { EventReader } from "./event-reader.ts";
import { selectOutput } from "./select-output.ts";
import { Turns } from "./turns.ts";
import { shownError, shownOutput, tagged } from "./untrusted-text.ts";

export interface Reading {
  isError: boolean;
  text: string;
  summary: ArtifactSummary;
  details: {
    id: string;
    artifactDir?: string;
    events: ArtifactEvent[];
    /** As the child wrote it. */
    output: string | null;
    lastEvent?: ArtifactEvent;
    outputHistory: Pick<CompletionEvent, "turnId" | "eventId" | "output" | "outputError">[];
    outputError?: CompletionEvent["outputError"];
  };
  /** The turn whose snapshot was returned. Nothing else consumes a completion. */
  consumedTurnId?: string;
}

const { returnedEvents } = artifactLimits;

/** What `read_subagent_artifact` answers. `folderOf` knows only the asking session's children. */
export function readArtifact(query: ArtifactQuery, folderOf: (id: string) => string | undefined): Reading {
  const { id } = query;
  if (!new RegExp(subagentIdPattern).test(id))
    return failure(
      id,
      "invalid_id",
      `Invalid sub-agent id ${JSON.stringify(id.slice(0, 64))}; expected 8 or 16 lowercase hex chars.`,
    );
  const folder = folderOf(id);
  if (!folder) return failure(id, "not_found", `No artifact found for sub-agent ${id}.`);
  try {
    return readFolder(folder, query);
  } catch (error) {
    return failure(id, "error", messageOf(error));
  }
}

function readFolder(folder: string, query: ArtifactQuery): Reading {
  const { id, since = 0 } = query;
  const turns = new Turns();
  const events: ArtifactEvent[] = [];
  let eventCount = 0;
  let last: ArtifactEvent | undefined;
  for (const event of new EventReader(folder).events()) {
    turns.observe(event);
    last = event;
    if (event.ts < since) continue;
    eventCount++;
    if (events.push(event) > returnedEvents) events.shift();
  }

  const { status, outputState, turnId, completion, raw, note } = selectOutput(folder, turns, query);
  const shown = raw === undefined ? { output: null, outputTruncated: false } : shownOutput(raw);
  const hasFailed = completion?.outcome === "error" && completion.agentStopReason !== "aborted";
  const error = hasFailed ? shownError(completion.errorMessage ?? completion.message ?? "") : "";
  const lastEvent = last && { type: last.type, ts: last.ts, status: last.status, turnId: last.turnId };
  const lines = [
    `Artifact for ${id} (${eventCount} event${eventCount === 1 ? "" : "s"}).`,
    turnId ? `Turn ${turnId}: ${status}.` : `No turn has started: ${status}.`,
    note,
    shown.output !== null && tagged("output", shown.output),
    error && tagged("error", error),
  ];
  const outputHistory = [...turns.completions.values()]
    .slice(-returnedEvents)
    .map(({ turnId, eventId, output, outputError }) => ({ turnId, eventId, output, outputError }));
  return {
    isError: false,
    text: lines.filter(Boolean).join("\n"),
    summary: { id, status, eventCount, outputState, ...shown, lastEvent, turnId, ...(error && { error }) },
    details: {
      id,
      artifactDir: folder,
      events,
      output: raw ?? null,
      lastEvent: last,
      outputHistory,
      outputError: completion?.outputError,
    },
    consumedTurnId: raw === undefined ? undefined : completion?.turnId,
  };
}

function failure(id: string, status: ArtifactSummary["status"], error: string): Reading {
  return {
    isError: true,
    text: error,
    summary: {
      id,
      status,
      eventCount: 0,
      outputState: "unavailable",
      output: null,
      outputTruncated: false,
      error,
    },
    details: { id, events: [], output: null, outputHistory: [] },
  };
}
