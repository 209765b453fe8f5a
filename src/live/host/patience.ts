import { setTimeout as delay } from "node:timers/promises";

const pollMs = 15;

/**
 * How long to wait for what may never come: a child after a refusal in plain text, or a message after a failure.
 * Each wait is a multiple of the slowest that this host has been, so it grows on a busy machine.
 */
export class Patience {
  private readonly deadlineMs: number;
  private readonly slowest = { start: 0, delivery: 0 };
  private acceptance: string[] = [];

  constructor(deadlineMs: number) {
    this.deadlineMs = deadlineMs;
  }

  /** From the host's acceptance of a task until the child's first request, or from its last until the result. */
  note(stage: "start" | "delivery", ms: number): void {
    this.slowest[stage] = Math.max(this.slowest[stage], ms);
  }

  /** For what should come. */
  long(stage: "start" | "delivery"): number {
    return Math.min(this.deadlineMs, Math.max(12_000, 8 * this.slowest[stage]));
  }

  /** For what need not come. */
  short(stage: "start" | "delivery"): number {
    return Math.min(this.deadlineMs / 2, Math.max(1500, 2.5 * this.slowest[stage]));
  }

  /** Hosts commonly allow a child five seconds between a polite signal and a deadly one. */
  get toStop(): number {
    return Math.min(this.deadlineMs / 2, 7000);
  }

  noteAcceptance(text: string): void {
    this.acceptance = wordsOf(text);
  }

  /** Whether a tool's result shares few words with one after which a child did start. */
  looksLikeRefusal(text: string): boolean {
    const words = wordsOf(text);
    return this.acceptance.filter((word) => words.includes(word)).length < this.acceptance.length / 2;
  }
}

const wordsOf = (text: string): string[] => [
  ...new Set(text.split(/\s+/).filter((word) => !/\d|^$/.test(word))),
];

/** Waits until `isDone`, or until `limit` milliseconds have passed. Running out of time is no error. */
export async function waitFor(isDone: () => unknown, limit: number): Promise<boolean> {
  const end = Date.now() + limit;
  while (!isDone() && Date.now() < end) await delay(pollMs);
  return Boolean(isDone());
}
