import { existsSync } from "node:fs";
import type { Baseline, BaselineEntry } from "../../../../spec/generated/baseline.ts";
import type { CaseResult, HostFeature, Summary } from "../../../../spec/generated/test-report.ts";
import { validateBaseline } from "../../../../spec/generated/validators/baseline.ts";
import { messageOf, UsageError } from "../../../base/errors.ts";
import { readDocument } from "../../../base/formats/read-document.ts";
import { writeDocument } from "../../../base/formats/write-document.ts";
import { inWords } from "../../../base/phrases.ts";
import type { Fault } from "../../profiles/judgement.ts";
import type { TestOptions } from "../test-options.ts";
import { foundNames, lostFeatures } from "./features.ts";
import { provesNothing } from "./summary.ts";

const version = 3;

// A result's message quotes the host, and so differs from run to run.
const noReason = "No reason is written yet.";

export function readBaseline({ baseline: file, updateBaseline }: TestOptions): Baseline {
  const isNew = !file || (updateBaseline && !existsSync(file));
  return isNew ? { version, cases: {} } : readDocument(file, validateBaseline);
}

/** What a run showed, before any baseline. */
export interface Shown {
  results: CaseResult[];
  features?: HostFeature[];
  /** The kinds of target that ran, with which each of their faults starts. */
  targets: string[];
  /** The cases that were left out by request. */
  unjudged: string[];
  isInDoubt: boolean;
}

interface Held extends Pick<Summary, "staleBaseline" | "lostFeatures"> {
  results: CaseResult[];
  baselineNotes: string[];
}

/** Applies the baseline to a run, after updating its file where that was asked for. */
export function holdToBaseline(
  run: Shown,
  earlier: Baseline,
  { baseline: file, updateBaseline }: TestOptions,
): Held {
  function heldTo(baseline: Baseline, baselineNotes: string[]): Held {
    const others = othersEntries(run, baseline);
    const lost = lostFeatures(baseline.features, run.features).map(({ name }) => name);
    return {
      results: run.results.map((each) => heldToEntry(each, baseline.cases[each.id], others.has(each.id))),
      staleBaseline: staleEntries(run, baseline),
      ...(lost.length > 0 && { lostFeatures: lost }),
      baselineNotes,
    };
  }
  if (!file) return heldTo(earlier, []);
  if (!updateBaseline) return heldTo(earlier, updateAdvice(run, earlier));

  const obstacle = obstacleToUpdate(run);
  if (obstacle) return heldTo(earlier, [`The baseline was not updated, because ${obstacle}.`]);
  const updated = updatedBaseline(run, earlier);
  try {
    writeDocument(file, updated);
  } catch (error) {
    throw new UsageError(`Cannot write the baseline ${file}: ${messageOf(error)}`);
  }
  return heldTo(updated, updateNotes(file, run, earlier, updated));
}

function obstacleToUpdate({ results, isInDoubt }: Shown): string | undefined {
  const blocker = results.find(
    ({ id, cause }) => cause !== "mismatch" && results.some(({ blockedBy }) => blockedBy === id),
  );
  if (blocker) return `${blocker.id} kept other cases from running`;
  return isInDoubt || provesNothing(results) ? "this run proves too little" : undefined;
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

/** An entry without faults accepts more than its author can have known of, such as a gained tool. */
function explains(entry: BaselineEntry, result: CaseResult): boolean {
  const isForeseen = (fault: Fault): boolean =>
    covers("*", fault) || fault.endsWith(`ends with ${entry.cause}`);
  return (
    accepts(entry, result) && (entry.observed !== undefined || (result.observed ?? []).every(isForeseen))
  );
}

const targetOf = (fault: Fault): string | undefined => /^(live|adapter)\b/.exec(fault)?.[1];

/** The faults of a target that this run did not have. */
function othersFaults({ targets }: Shown, { observed = [] }: BaselineEntry): Fault[] {
  return observed.filter((fault) => {
    const target = targetOf(fault);
    return target !== undefined && !targets.includes(target);
  });
}

/** The entries that a host's run wrote, in a run of its adapter alone, and the reverse. */
function othersEntries(run: Shown, { features = [], cases }: Baseline): Set<string> {
  const entries = Object.entries(cases);
  const isOfAbsentHost =
    !run.targets.includes("live") &&
    (features.length > 0 ||
      entries.some(([, entry]) => othersFaults(run, entry).length > 0) ||
      run.results.some(({ id, because }) => because === "target" && id in cases));
  // An entry without faults does not say which target gave it.
  const others = entries.filter(([, entry]) =>
    entry.observed ? othersFaults(run, entry).length > 0 : isOfAbsentHost,
  );
  return new Set(others.map(([id]) => id));
}

/** The entries of which this run can say neither that they hold nor that they are out of date. */
function unjudgedEntries(run: Shown, baseline: Baseline): Set<string> {
  const others = othersEntries(run, baseline);
  const ids = Object.keys(baseline.cases).filter((id) => {
    const result = run.results.find((each) => each.id === id);
    // A topic or a saved difference is no case of the suite, and is judged only when it runs.
    if (!result) return run.unjudged.includes(id) || id.includes("/random-");
    return (
      result.status !== "fail" &&
      (others.has(id) || result.because === "target" || result.because === "profile")
    );
  });
  return new Set(ids);
}

function heldToEntry(result: CaseResult, entry: BaselineEntry | undefined, isOthers: boolean): CaseResult {
  if (!entry) return result;
  const status = result.status === "fail" ? "expected-failure" : result.status;
  // In a run of both targets, the other one's result would stand for the case.
  const isCoveredGap = isOthers && (status === "error" || status === "not-observable");
  if (isCoveredGap || accepts(entry, result)) return { ...result, status, baselineReason: entry.reason };
  const worse = entry.observed && result.observed && worsening(entry.observed, result.observed);
  return worse ? { ...result, message: `${result.message}\n${worse}` } : result;
}

function staleEntries(run: Shown, baseline: Baseline): Summary["staleBaseline"] {
  const unjudged = unjudgedEntries(run, baseline);
  return Object.keys(baseline.cases).flatMap((id) => {
    if (unjudged.has(id)) return [];
    const result = run.results.find((each) => each.id === id);
    if (!result) return [{ id, message: "There is no such case." }];
    if (result.status === "pass") return [{ id, message: "It passes now." }];
    return result.status === "not-applicable"
      ? [{ id, message: `It does not apply: ${result.message}` }]
      : [];
  });
}

/** Accepts every result that is not a pass. A reason stays for as long as it explains the result. */
function updatedBaseline(run: Shown, baseline: Baseline): Baseline {
  const stale = staleEntries(run, baseline).map(({ id }) => id);
  const others = othersEntries(run, baseline);
  const cases = new Map(Object.entries(baseline.cases).filter(([id]) => !stale.includes(id)));
  for (const result of run.results) {
    const { id, status, cause } = result;
    if (status !== "fail" && status !== "error" && status !== "not-observable") continue;
    const entry = cases.get(id);
    const isExplained = entry !== undefined && explains(entry, result);
    // Faults that are the adapter's alone would take the host's out of an entry that lists none.
    if (others.has(id) && (status !== "fail" || (isExplained && !entry.observed))) continue;
    const observed =
      result.observed && [...(entry ? othersFaults(run, entry) : []), ...result.observed].sort();
    const reason = isExplained ? entry.reason : noReason;
    cases.set(id, { status, ...(cause && { cause }), ...(observed && { observed }), reason });
  }
  const lost = lostFeatures(baseline.features, run.features).map(({ name }) => name);
  const kept = (baseline.features ?? []).filter((name) => !lost.includes(name));
  const features = [...new Set([...kept, ...foundNames(run.features)])].sort();
  return {
    ...(baseline.$schema !== undefined && { $schema: baseline.$schema }),
    version,
    ...(features.length > 0 && { features }),
    cases: Object.fromEntries([...cases].sort(([left], [right]) => (left < right ? -1 : 1))),
  };
}

/** One note, however many things an update would add. */
function updateAdvice({ results, features }: Shown, baseline: Baseline): string[] {
  const { cases } = baseline;
  const unrecorded = foundNames(features).filter((name) => !baseline.features?.includes(name));
  const isLoose = results.some(
    ({ id, observed }) => observed && cases[id]?.status === "fail" && !cases[id].observed,
  );
  const lacks = [
    baseline.version < version && `It is of version ${baseline.version}.`,
    isLoose &&
      "Some of its entries do not say what was observed, so they would accept a worse failure of their case.",
    unrecorded.length > 0 &&
      `It does not record ${baseline.features ? inWords(unrecorded) : "the host's modes, keys and folders"}, so the host could lose ${unrecorded.length > 1 ? "them" : "that"} unnoticed.`,
  ].filter(Boolean);
  return lacks.length > 0
    ? [`The baseline should be updated, with --update-baseline. ${lacks.join(" ")}`]
    : [];
}

/** Whatever an update takes out of the file is named. */
function updateNotes(file: string, run: Shown, earlier: Baseline, updated: Baseline): string[] {
  const entries = Object.values(updated.cases);
  const unexplained = entries.filter(({ reason }) => reason === noReason).length;
  const unjudged = unjudgedEntries(run, earlier).size;
  const removed = Object.keys(earlier.cases).filter((id) => !updated.cases[id]);
  const lost = lostFeatures(earlier.features, run.features).map(({ name }) => name);
  const summary = [
    `${file} now accepts ${entries.length} of the results.`,
    unjudged > 0 && `This run could not judge ${unjudged} of them, which stay as they were.`,
    unexplained > 0 && `Write a reason for the new and changed ones, which are ${unexplained}.`,
  ];
  return [
    summary.filter(Boolean).join(" "),
    ...(removed.length > 0 ? [`Removed from the baseline: ${removed.join(", ")}.`] : []),
    ...(lost.length > 0 ? [`The baseline no longer asks for what the host has lost: ${inWords(lost)}.`] : []),
    ...Object.entries(earlier.cases)
      .filter(([id, { reason }]) => reason !== noReason && updated.cases[id]?.reason === noReason)
      .map(([id, { reason }]) => `${id} needs a new reason. The old one was: ${reason}`),
  ];
}
