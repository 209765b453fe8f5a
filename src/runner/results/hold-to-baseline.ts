import type { Baseline } from "../../../spec/generated/baseline.ts";
import type { CaseResult, Summary } from "../../../spec/generated/test-report.ts";
import type { TestOptions } from "../test-options.ts";
import { applyBaseline, staleEntries, updatedBaseline, writeBaseline } from "./baseline.ts";

interface Held {
  results: CaseResult[];
  staleBaseline: Summary["staleBaseline"];
  baselineNotes: string[];
}

/** Applies the baseline to a run, after updating its file where that was asked for. */
export function holdToBaseline(
  raw: CaseResult[],
  earlier: Baseline,
  unjudged: string[],
  { baseline: file, updateBaseline }: TestOptions,
): Held {
  const skipped = new Set([
    ...unjudged,
    // A topic or a saved difference is no case of the suite, and is judged only when it runs.
    ...Object.keys(earlier.cases).filter(
      (id) => id.includes("/random-") && !raw.some((each) => each.id === id),
    ),
  ]);
  const heldTo = (baseline: Baseline, ...baselineNotes: string[]): Held => ({
    results: applyBaseline(raw, baseline),
    staleBaseline: staleEntries(raw, baseline, skipped),
    baselineNotes,
  });
  if (!file || !updateBaseline) return heldTo(earlier);

  const blocker = raw.find(
    ({ id, cause }) => cause !== "mismatch" && raw.some(({ blockedBy }) => blockedBy === id),
  );
  if (blocker)
    return heldTo(
      earlier,
      `The baseline was not updated, because ${blocker.id} kept other cases from running.`,
    );
  const updated = updatedBaseline(raw, earlier, skipped);
  writeBaseline(file, updated);
  return heldTo(
    updated,
    `${file} now accepts ${Object.keys(updated.cases).length} results. Give each new entry its reason.`,
  );
}
