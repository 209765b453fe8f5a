/** What a Pi has settled for its session. Only the extension's checker, which ends with that session, fills it in. */
export const runningPi: {
  /** Its decision, which a flag or an answer that was not saved may have made. */
  trustsProject?: boolean;
  /** It does not load a host's changed files, so their fingerprint need not be taken again. */
  keepsItsHost?: boolean;
} = {};
