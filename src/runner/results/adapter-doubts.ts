import type { CaseResult } from "../../../spec/generated/test-report.ts";
import type { Target } from "../../pi/target.ts";

const breakdowns: CaseResult["cause"][] = ["exited", "timeout", "flooded", "bad-reply"];

/** Why a run with an adapter proves too little, although no MUST may have failed. */
export function adapterDoubts(targets: Target[], results: CaseResult[]): string[] {
  const adapter = targets.find(({ kind }) => kind === "adapter");
  if (!adapter) return [];
  const doubts = results
    .filter(
      ({ status, level, cause }) => status === "fail" && level === "SHOULD" && breakdowns.includes(cause),
    )
    .map(({ id, cause }) => `The process broke down (${cause}) in ${id}.`);
  // The live host's passes would otherwise stand in for it.
  if (targets.length > 1 && adapter.supportsNothing)
    doubts.push("The adapter gave no output for any operation that a case asked of it.");
  return doubts;
}
