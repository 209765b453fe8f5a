import { existsSync } from "node:fs";
import type { Baseline, BaselineEntry } from "../../../../spec/generated/baseline.ts";
import type { CaseResult, Summary } from "../../../../spec/generated/test-report.ts";
import { validateBaseline } from "../../../../spec/generated/validators/baseline.ts";
import { messageOf, UsageError } from "../../../base/errors.ts";
import { readDocument } from "../../../base/formats/read-document.ts";
import { writeDocument } from "../../../base/formats/write-document.ts";
import type { Fault } from "../../profiles/judgement.ts";
import type { TestOptions } from "../test-options.ts";

const version = 2;

// A result's message quotes the host, and so differs from run to run.
const noReason = "No reason is written yet.";

export function readBaseline({ baseline: file, updateBaseline }: TestOptions): Baseline {
  const isNew = !file || (updateBaseline && !existsSync(file));
  return isNew ? { version, cases: {} } : readDocument(file, validateBaseline);
}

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
    results: raw.map((result) => heldToEntry(result, baseline.cases[result.id])),
    staleBaseline: staleEntries(raw, baseline, skipped),
    baselineNotes,
  });
  if (!file || !updateBaseline) return heldTo(earlier, ...looseEntryNotes(raw, earlier));

  const blocker = raw.find(
    ({ id, cause }) => cause !== "mismatch" && raw.some(({ blockedBy }) => blockedBy === id),
  );
  if (blocker)
    return heldTo(
      earlier,
      `The baseline was not updated, because ${blocker.id} kept other cases from running.`,
    );
  const updated = updatedBaseline(raw, earlier, skipped);
  try {
    writeDocument(file, updated);
  } catch (error) {
    throw new UsageError(`Cannot write the baseline ${file}: ${messageOf(error)}`);
  }
  const entries = Object.values(updated.cases);
  const unexplained = entries.filter(({ reason }) => reason === noReason).length;
  const advice =
    unexplained > 0 ? ` Write a reason for the new and changed ones, which are ${unexplained}.` : "";
  return heldTo(updated, `${file} now accepts ${entries.length} of the results.${advice}`);
}

/** A `*` excuses whatever shows once more can be judged, except a breakdown and a tool that a child gains. */
function covers(known: Fault, fault: Fault): boolean {
  if (!known.endsWith("*")) return known === fault;
  const stem = known.slice(0, -1);
  return fault.startsWith(stem) && !/(^| )(gains|ends with) /.test(fault.slice(stem.length));
}

/** How a failure is worse than an earlier one of the same case. Undefined if it is the same or milder. */
export function worsening(before: Fault[], now: Fault[]): string | undefined {
  const added = now.filter((fault) => !before.some((known) => covers(known, fault)));
  return added.length > 0 ? `It is worse than it was. These faults are new: ${added.join("; ")}.` : undefined;
}

function accepts(entry: BaselineEntry, { status, cause, observed }: CaseResult): boolean {
  if (entry.status !== status) return false;
  if (entry.observed && observed) return !worsening(entry.observed, observed);
  return entry.cause === undefined || entry.cause === cause;
}

function heldToEntry(result: CaseResult, entry: BaselineEntry | undefined): CaseResult {
  if (!entry) return result;
  const status = result.status === "fail" ? "expected-failure" : result.status;
  if (accepts(entry, result)) return { ...result, status, baselineReason: entry.reason };
  const worse = entry.observed && result.observed && worsening(entry.observed, result.observed);
  return worse ? { ...result, message: `${result.message}\n${worse}` } : result;
}

function looseEntryNotes(results: CaseResult[], { cases }: Baseline): string[] {
  return results.some(({ id, observed }) => observed && cases[id]?.status === "fail" && !cases[id].observed)
    ? [
        "Some entries of the baseline do not say what was observed, so they would accept a worse failure of their case. --update-baseline adds that, and keeps your reasons.",
      ]
    : [];
}

/** `skipped` are the cases that this run left out by request, whose entries it cannot judge. */
function staleEntries(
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

/** Accepts every result that is not a pass. A reason stays for as long as its entry would have accepted the result. */
function updatedBaseline(results: CaseResult[], baseline: Baseline, skipped: Set<string>): Baseline {
  const stale = staleEntries(results, baseline, skipped).map(({ id }) => id);
  const cases = new Map(Object.entries(baseline.cases).filter(([id]) => !stale.includes(id)));
  for (const result of results) {
    const { id, status, cause, observed } = result;
    if (status !== "fail" && status !== "error" && status !== "not-observable") continue;
    const entry = cases.get(id);
    const reason = entry && accepts(entry, result) ? entry.reason : noReason;
    cases.set(id, { status, ...(cause && { cause }), ...(observed && { observed }), reason });
  }
  return {
    ...baseline,
    version,
    cases: Object.fromEntries([...cases].sort(([left], [right]) => (left < right ? -1 : 1))),
  };
}
