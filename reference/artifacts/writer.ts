import { randomUUID } from "node:crypto";
import fs from "node:fs";
import { join } from "node:path";
import { artifactFiles, eventVersion, processTurnId } from "../../spec/profiles/artifacts/protocol.ts";
import type { CompletionEvent } from "../generated/completion-event.ts";
import type { ToolActivityEvent } from "../generated/tool-activity-event.ts";
import { type ArtifactEvent, toEvent } from "./event.ts";
import { EventReader } from "./event-reader.ts";
import { appendLine, endLastLine, replaceFile, sha256 } from "./files.ts";
import { withLock } from "./lock.ts";
import { takeSnapshot } from "./snapshot.ts";
import { Turns } from "./turns.ts";

export type Ending = Omit<
  CompletionEvent,
  "version" | "eventId" | "turnId" | "ts" | "type" | "status" | "output" | "outputError"
>;

export interface Exit {
  exitCode: number;
  signal?: string;
  /** Why it ended, for the completion of a turn that it left unfinished. */
  errorMessage?: string;
}

/** Publishes one child's artifact. Any number of writers, in any processes, may share a folder. */
export class ArtifactWriter {
  readonly folder: string;
  private readonly reader: EventReader;
  private readonly known = new Turns();

  constructor(folder: string) {
    this.folder = folder;
    this.reader = new EventReader(folder);
  }

  /** What the log says now, whoever wrote it. */
  turns(): Turns {
    for (const event of this.reader.events()) this.known.observe(event);
    return this.known;
  }

  /** Does nothing for a turn that the log already has. */
  startTurn(turnId: string): void {
    const event = newEvent(turnId, { type: "turn_started" });
    this.withLog(({ lastStarted, completions }) => {
      if (lastStarted === turnId || completions.has(turnId)) return;
      this.stage("");
      this.append(event);
    });
  }

  stage(output: string): void {
    replaceFile(join(this.folder, artifactFiles.staging), output);
  }

  toolActivity(turnId: string, activity: Pick<ToolActivityEvent, "phase" | "tool" | "summary">): void {
    // With its keys in the usual order, `rolecall check` need not parse the row.
    const event = newEvent(turnId, { type: "tool_activity", status: "running", ...activity });
    this.withLog(() => this.append(event));
  }

  /** The first completion of a turn wins, and is returned. After a failure it is safe to call again. */
  complete(turnId: string, ending: Ending): CompletionEvent {
    const event = newEvent(turnId, { type: "completion", ...ending }) as CompletionEvent;
    const completeOnce = ({ completions, lastStarted = turnId }: Turns): CompletionEvent => {
      const earlier = completions.get(turnId);
      if (earlier) return earlier;
      // Once a later turn has started, what is staged is that turn's.
      if (lastStarted === turnId) Object.assign(event, takeSnapshot(this.folder, event.eventId));
      this.append(event);
      return event;
    };
    const lock = join(this.folder, `.completion-${sha256(turnId).slice(0, 24)}.lock`);
    return withLock(lock, () => this.withLog(completeOnce));
  }

  /** Makes the coming exit count as a cancellation. */
  flagCancelled(): void {
    replaceFile(join(this.folder, artifactFiles.cancelled), "");
  }

  /** A turn that the process left unfinished has failed, even with exit code 0. */
  processExited({ exitCode, signal, errorMessage }: Exit): void {
    const { exit, unfinished, lastStarted, lastCompleted } = this.turns();
    if (exit) return;
    const isCancelled = fs.existsSync(join(this.folder, artifactFiles.cancelled));
    const turnId = lastStarted ?? lastCompleted ?? processTurnId;
    const { source } = this.complete(turnId, {
      outcome: isCancelled ? "cancelled" : "error",
      source: "process_exit",
      exitCode,
      errorMessage: isCancelled ? undefined : errorMessage,
    });
    const hasFailed = exitCode !== 0 || source === "process_exit";
    const unsignalled = unfinished ? "active_turn" : exitCode === 0 ? "normal_exit" : "nonzero_exit";
    const event = newEvent(turnId, {
      type: "process_exited",
      status: isCancelled ? "cancelled" : hasFailed ? "error" : "done",
      exitCode,
      terminationReason: isCancelled ? "cancelled" : signal ? "signal" : unsignalled,
      signal,
    });
    this.withLog((turns) => turns.exit || this.append(event));
  }

  private withLog<T>(work: (turns: Turns) => T): T {
    return withLock(join(this.folder, ".events.lock"), () => {
      // A row that lacks only its newline becomes an event here, so it must be ended before the log is read.
      endLastLine(join(this.folder, artifactFiles.log));
      return work(this.turns());
    });
  }

  private append(event: ArtifactEvent): void {
    appendLine(join(this.folder, artifactFiles.log), JSON.stringify(event), event.type !== "tool_activity");
  }
}

function newEvent(turnId: string, keys: object): ArtifactEvent {
  const row = { version: eventVersion, eventId: randomUUID(), turnId, ts: Date.now(), ...keys };
  const event = toEvent(row);
  if (!event) throw new Error(`No reader would accept this row: ${JSON.stringify(row).slice(0, 500)}`);
  return event;
}
