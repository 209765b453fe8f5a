// The waits of one test, and what it is told when one runs out.
import type { Wait } from "../../../spec/deadlines.ts";
import type { TraceEvent } from "../../../spec/generated/trace.ts";
import { UsageError } from "../../base/errors.ts";
import { printable } from "../../base/printable.ts";
import type { PiSession, Waiting } from "../../rig/pi-session.ts";
import type { Scratch } from "../../rig/scratch.ts";
import { NotObservable, TargetFailure } from "../../rig/target.ts";
import type { Driver } from "../host/driver.ts";

const shownEvents = 8;
const shownLength = 400;

/** Pi did not do what a test waited for. */
export class WaitError extends Error {
  override name = "WaitError";
}

export class Waits {
  /** The latest Pi, which may have ended. */
  session!: PiSession;
  isClosed = false;
  /** Saves the trace so far, and gives the sentence that names it. */
  nameTrace?: () => string;
  /** The text of each dialog that waits for an answer. */
  readonly openDialogs = new Set<{ text: string }>();
  /** Nothing can come while this lasts, so Pi's quiet shows nothing. */
  preparing?: Promise<unknown>;
  readonly scratch: Scratch;
  private readonly driver: Driver;
  private readonly awaited = new Set<{ what: string }>();
  private since = Date.now();
  private misuse?: UsageError;

  constructor(driver: Driver) {
    this.driver = driver;
    this.scratch = driver.setup.scratch;
  }

  /** The timers that a package has set while it loaded are no part of any act. */
  begin(): void {
    this.since = Date.now();
  }

  noteProgress(): void {
    this.session.process.noteProgress();
  }

  /** Gives a check that a child which comes from now on waits for the test, and so may hold up its own parent. */
  laterChildWaits(): () => boolean {
    const { all } = this.driver.children;
    const [known, deadline] = [all.length, Date.now() + this.driver.setup.options.timeoutMs];
    return () => Date.now() < deadline && all.slice(known).some(({ held }) => held);
  }

  assertOpen(): void {
    if (this.isClosed) throw new UsageError("This Pi was closed, so it can do nothing more.");
  }

  /** A test often leaves a call running while it plays the child, and never awaits it if an assertion fails first. */
  act<Value>(work: () => Promise<Value>): Promise<Value> {
    const acting = async (): Promise<Value> => {
      try {
        this.assertOpen();
        return await work();
      } catch (error) {
        if (error instanceof UsageError) this.misuse = error;
        throw error instanceof TargetFailure ? this.failure(error.message, error) : error;
      }
    };
    const done = acting();
    done.catch(() => {});
    return done;
  }

  /** Notes what the test is waiting for, so that it can be told if its runner ends it meanwhile. */
  async during<Value>(what: string, work: Promise<Value>): Promise<Value> {
    const entry = { what };
    this.awaited.add(entry);
    return work.finally(() => this.awaited.delete(entry));
  }

  /** Undefined once Pi is quiet without it. A wrong call that the test has not awaited yet ends the wait at once. */
  async untilOrQuiet<Value>(
    what: string,
    look: () => Value,
    { wait = "expected", isHeld }: { wait?: Wait; isHeld?: Waiting["isHeld"] } = {},
  ): Promise<Value | undefined> {
    const earlier = this.misuse;
    let found: Value | undefined;
    const isOver = (): unknown => {
      this.assertOpen();
      if (this.misuse !== earlier) throw this.misuse;
      found ||= look();
      return found;
    };
    const waiting = async (): Promise<unknown> => {
      if (isOver()) return;
      await this.preparing;
      return this.session.untilOrQuiet(isOver, { for: what, wait, since: this.since, isHeld });
    };
    try {
      await this.during(what, waiting());
    } catch (error) {
      if (!(error instanceof NotObservable)) throw error;
      const seconds = this.driver.setup.options.timeoutMs / 1000;
      throw this.failure(`Waited for ${what}, but Pi was still at work after ${seconds} s.`);
    }
    return found || undefined;
  }

  async until<Value>(what: string, look: () => Value): Promise<NonNullable<Value>> {
    const found = await this.untilOrQuiet(what, look);
    if (found) return found;
    const ending = this.session.process.failure?.message;
    throw this.failure(`Waited for ${what}, but ${ending ?? "Pi became quiet."}`);
  }

  /** Empty unless a wait is in progress. */
  get unfinished(): string[] {
    const all = [...new Set([...this.awaited].map(({ what }) => what))];
    return all.length > 0
      ? [`It was waiting for ${printable(all.join(", and for "))}.`, ...this.instead()]
      : [];
  }

  failure(message: string, cause?: Error): WaitError {
    const lines = [...message.split("\n").map(printable), ...this.instead()];
    const trace = this.isClosed ? undefined : this.nameTrace?.();
    return new WaitError([...lines, ...(trace ? [trace] : [])].join("\n"), cause && { cause });
  }

  private instead(): string[] {
    const { driver, session, openDialogs } = this;
    session.ledgers.record();
    const latest = this.scratch.recorder.trace.events.flatMap(sentenceOf).slice(-shownEvents);
    const now = [
      ...driver.children.all.flatMap(({ held, number }) =>
        held ? `Child ${number} waits for a reply.` : [],
      ),
      ...[...openDialogs].map(({ text }) => `A dialog waits for an answer: ${text}`),
      ...session.ledgers.unsimulated.map((command) => `The stand-in for Herdr does not simulate: ${command}`),
    ];
    const shown = (line: string): string =>
      printable(line.length > shownLength ? `${line.slice(0, shownLength)}…` : line);
    return [
      ...now.map(shown),
      ...(latest.length > 0 ? ["What happened last:", ...latest.map((line) => `  ${shown(line)}`)] : []),
    ];
  }
}

function sentenceOf(event: TraceEvent): string | [] {
  switch (event.kind) {
    case "user":
      return `The user: ${event.act}`;
    case "call":
      return `The parent called ${event.tool} ${JSON.stringify(event.arguments)}`;
    case "told":
      return `The parent was told${event.isError ? " of an error" : ""}: ${event.text}`;
    case "notice":
      return `Pi showed: ${event.text}`;
    case "request":
      return `Child ${event.child} asked its model: ${event.messages.at(-1)?.text}`;
    case "reply":
      return `Child ${event.child} was answered: ${JSON.stringify(event.reply)}`;
    case "dropped":
      return `Child ${event.child} gave up its request.`;
    case "stderr":
      return `Process ${event.pid} printed: ${event.text.trim()}`;
    case "exited":
      return event.status === "0" ? [] : `Process ${event.pid} ended with ${event.status}.`;
    default:
      return [];
  }
}
