import picocolors from "picocolors";
import type { Colors } from "../report/diagnostics-text.ts";

/** picocolors by itself would also colour a pipe whenever CI is set. */
export function terminalColors(): Colors {
  const { FORCE_COLOR, NO_COLOR, TERM } = process.env;
  const isTerminal = process.stdout.isTTY === true && TERM !== "dumb";
  return picocolors.createColors(!NO_COLOR && (FORCE_COLOR ? FORCE_COLOR !== "0" : isTerminal));
}
