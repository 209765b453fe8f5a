/**
 * The only waits that a clock ends, in milliseconds. Pi is quiet once no process of it works, and no timer is
 * left that these count. `timerMs` is the longest timer that counts, and `pollMs` how long one that repeats does.
 */
export const quietAfter = {
  /** An answer, or the report of a failure. */
  owed: { timerMs: 10_000, pollMs: 10_000 },
  /** A child, after a call that was no error; or a child's end, after the user has acted. */
  expected: { timerMs: 10_000, pollMs: 1500 },
  /** Anything more, after the last thing that was owed. */
  possible: { timerMs: 3000, pollMs: 1000 },
  /** A child, after a call that was an error. */
  refused: { timerMs: 1000, pollMs: 0 },
} as const;

export type Wait = keyof typeof quietAfter;
