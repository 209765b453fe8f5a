/**
 * The only waits that a clock ends, in milliseconds. Pi is quiet once no process of it works, and no timer is
 * left that these count. `timerMs` is the longest timer that counts, and `pollMs` how long one that repeats does.
 */
export const quietAfter = {
  owed: { timerMs: 10_000, pollMs: 10_000 },
  expected: { timerMs: 10_000, pollMs: 1500 },
  afterStop: { timerMs: 3000, pollMs: 1500 },
  possible: { timerMs: 3000, pollMs: 1000 },
  refused: { timerMs: 1000, pollMs: 0 },
} as const;

export type Wait = keyof typeof quietAfter;
