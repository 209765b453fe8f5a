import { EventEmitter } from "node:events";
import type { Trace, TraceEvent } from "../../spec/generated/trace.ts";
import { mapStrings } from "../base/json.ts";

type Without<Each, Key extends string> = Each extends unknown ? Omit<Each, Key> : never;
export type NewEvent = Without<TraceEvent, "ms">;

const maxTraceChars = 16 * 2 ** 20;

const readByJudges: NewEvent["kind"][] = ["step", "file", "observed", "ended"];

/** A host that polls may cause any other kind for ever. */
const signsOfLife: NewEvent["kind"][] = ["user", "call", "told", "request", "reply", "dropped"];

/** Keeps the trace of the experiment in progress. */
export class Recorder extends EventEmitter<{ life: []; closing: []; ended: [] }> {
  /** Gets each finished trace, and returns the file in which it was saved. */
  onTrace?: (trace: Trace) => string | undefined;
  trace: Trace = { version: 1, title: "set-up", events: [] };
  /** When the parent, a child or the user last did anything. */
  lastSignAt = Date.now();
  private readonly abbreviate: (text: string) => string;
  private begunAt = Date.now();
  private chars = 0;

  constructor(abbreviate: (text: string) => string) {
    super();
    this.setMaxListeners(0);
    this.abbreviate = abbreviate;
  }

  add(event: NewEvent, at = Date.now()): void {
    if (signsOfLife.includes(event.kind)) this.noteSign(at);
    if (this.trace.isCut && !readByJudges.includes(event.kind)) return;
    const shown = mapStrings({ ms: Math.max(0, Math.round(at - this.begunAt)), ...event }, (text) => {
      this.chars += text.length + 16;
      return this.abbreviate(text);
    });
    // A process notes its own events, which are read a moment later.
    const { events } = this.trace;
    events.splice(
      events.findLastIndex(({ ms }) => ms <= shown.ms || readByJudges.includes(event.kind)) + 1,
      0,
      shown,
    );
    if (this.chars > maxTraceChars) this.trace.isCut = true;
  }

  noteSign(at = Date.now()): void {
    this.lastSignAt = Math.max(this.lastSignAt, at);
    this.emit("life");
  }

  /** Ends the trace in progress and begins the next. Returns the file of the one that has ended. */
  next(title: string): string | undefined {
    this.emit("closing");
    this.emit("ended");
    const { trace } = this;
    this.trace = { version: 1, title, events: [] };
    this.begunAt = Date.now();
    this.chars = 0;
    return trace.events.length > 0 ? this.onTrace?.(trace) : undefined;
  }
}
