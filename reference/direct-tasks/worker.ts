import { messageOf } from "../catalog/role.ts";
import type { TurnResult } from "../launcher/turn.ts";
import { type AnswerRules, failure, judgeTurn, type TaskEnd } from "./answer.ts";
import type { Machine } from "./machine.ts";

/** One turn of one child, real or simulated. */
export interface Worker {
  pid?: number;
  /** Never rejects, and settles at the latest when the worker is gone. */
  turn: Promise<TurnResult>;
  /** Settles only once the worker is proved gone. */
  stop(): Promise<void>;
}

export interface Assignment {
  message: string;
  /** Resumed if it exists. */
  sessionFile: string;
  /** To be called at every sign of life. */
  onActivity(): void;
}

export type StartWorker = (assignment: Assignment) => Worker;

export interface Supervision extends AnswerRules {
  idleMinutes: number;
  machine: Machine;
  /** Aborting it ends the worker; its reason is the text of the failure. */
  interrupt: AbortController;
  onStart(worker: Worker): void;
  /** The outcome is fixed from here on, though the worker may still be alive. */
  onEnding(): void;
}

/** Sees one worker through. However its turn ends, it is gone when this returns. */
export async function supervise(
  start: (onActivity: () => void) => Worker,
  { idleMinutes, machine, interrupt, onStart, onEnding, ...rules }: Supervision,
): Promise<TaskEnd> {
  const { signal } = interrupt;
  const idleTimer = machine.setTimer(
    () =>
      interrupt.abort(
        `The worker was idle for ${idleMinutes} minutes (timeout.idleMinutes), and was stopped.`,
      ),
    idleMinutes * 60_000,
  );
  let worker: Worker | undefined;
  let cause: string | undefined;
  try {
    worker = start(idleTimer.refresh);
    onStart(worker);
    await Promise.race([worker.turn, new Promise((resolve) => signal.addEventListener("abort", resolve))]);
    cause = signal.reason;
  } catch (error) {
    cause = `The worker could not start: ${messageOf(error)}`;
  }
  idleTimer.cancel();
  onEnding();
  await worker?.stop();
  const turn = (await worker?.turn) ?? { answer: "", texts: [] };
  return cause === undefined ? judgeTurn(turn, rules) : failure(cause, turn);
}
