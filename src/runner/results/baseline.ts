import { existsSync } from "node:fs";
import { type Baseline, type BaselineEntry, baselineTables } from "../../../spec/generated/baseline.ts";
import type { CaseResult, Summary } from "../../../spec/generated/test-report.ts";
import { validateBaseline } from "../../../spec/generated/validators/baseline.ts";
import { messageOf, UsageError } from "../../errors.ts";
import { readDocument } from "../../formats/read-document.ts";
import { writeDocument } from "../../formats/write-document.ts";

export const emptyBaseline: Baseline = { version: baselineTables.constants.version, cases: {} };

export function readBaseline(file: string, mayBeMissing: boolean): Baseline {
  return mayBeMissing && !existsSync(file) ? emptyBaseline : readDocument(file, validateBaseline);
}

export function writeBaseline(file: string, baseline: Baseline): void {
  try {
    writeDocument(file, baseline);
  } catch (error) {
    throw new UsageError(`Cannot write the baseline ${file}: ${messageOf(error)}`);
  }
}

function accepts(entry: BaselineEntry | undefined, { status, cause }: CaseResult): entry is BaselineEntry {
  return entry?.status === status && (entry.cause === undefined || entry.cause === cause);
}

export function applyBaseline(results: CaseResult[], { cases }: Baseline): CaseResult[] {
  return results.map((result) => {
    const entry = cases[result.id];
    if (!accepts(entry, result)) return result;
    return {
      ...result,
      status: result.status === "fail" ? "expected-failure" : result.status,
      baselineReason: entry.reason,
    };
  });
}

/** `skipped` are the cases that this run left out by request, whose entries it cannot judge. */
export function staleEntries(
  results: CaseResult[],
  { cases }: Baseline,
  skipped: Set<string>,
): Summary["staleBaseline"] {
  return Object.keys(cases).flatMap((id) => {
    const result = results.find((each) => each.id === id);
    if (result?.status === "pass") return [{ id, message: "It passes now." }];
    if (skipped.has(id)) return [];
    if (!result) return [{ id, message: "There is no such case." }];
    return result.status === "not-applicable"
      ? [{ id, message: `It does not apply: ${result.message}` }]
      : [];
  });
}

/** Accepts every result that is not a pass. A reason that someone wrote stays as long as its case does not pass. */
export function updatedBaseline(results: CaseResult[], baseline: Baseline, skipped: Set<string>): Baseline {
  const stale = staleEntries(results, baseline, skipped).map(({ id }) => id);
  const cases = new Map(Object.entries(baseline.cases).filter(([id]) => !stale.includes(id)));
  for (const { id, status, cause, message } of results) {
    if (status === "fail" || status === "error" || status === "not-observable") {
      cases.set(id, { status, ...(cause && { cause }), reason: cases.get(id)?.reason ?? message });
    }
  }
  return {
    ...baseline,
    cases: Object.fromEntries([...cases].sort(([left], [right]) => (left < right ? -1 : 1))),
  };
}
