export const exitCode = {
  ok: 0,
  /** An error diagnostic or a failed MUST. */
  failed: 1,
  usage: 2,
  /** Nothing failed, but the run proves too little. */
  inconclusive: 3,
} as const;
