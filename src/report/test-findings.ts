// What a person is told of a run's failures and gaps, in text and in Markdown alike.
import { stringify } from "yaml";
import type { CaseResult, HostFeature, TestReport } from "../../spec/generated/test-report.ts";
import { groupBy } from "../base/group-by.ts";
import { lostFeatures } from "../live/runner/results/features.ts";
import { plural } from "./diagnostics-text.ts";

const longestAddition = 80;

interface Failures {
  /** Shown with their input, MUSTs first. Those with one cause and one input are shown once. */
  inFull: [CaseResult, ...CaseResult[]][];
  inBrief: CaseResult[];
}

export function failuresOf({ results }: TestReport, verbose: boolean): Failures {
  const failures = results.filter(
    ({ status, evidence, baselineReason }) =>
      status === "fail" || (status === "error" && evidence && !baselineReason),
  );
  const musts = failures.filter(({ level }) => level === "MUST");
  const shoulds = failures.filter(({ level }) => level !== "MUST");
  return verbose
    ? { inFull: [...musts, ...shoulds].map((result) => [result]), inBrief: [] }
    : { inFull: [...groupBy(musts, causeOf).values()], inBrief: shoulds };
}

/** Messages that read alike but for what they quote have one cause. */
function causeOf({ requirement, message, evidence, needsWarmPi }: CaseResult): string {
  return JSON.stringify([
    requirement,
    message.replace(/"(?:[^"\\]|\\.)*"|\d+/g, ""),
    evidence?.input,
    needsWarmPi,
  ]);
}

/** The first sentence, and a short last one. A long sentence quotes the host, and so do many in a row. */
export function gistOf(message: string): string {
  const [line = ""] = message.trim().split("\n");
  // A full stop in a quotation ends no sentence of ours.
  const unquoted = line.replace(/"(?:[^"\\]|\\.)*"/g, (quotation) => "_".repeat(quotation.length));
  const starts = [...unquoted.matchAll(/[.?!] /g)].map(({ index }) => index + 2);
  const last = starts.length === 1 || starts.length === 2 ? line.slice(starts.at(-1)) : "";
  return (line.slice(0, starts[0]) + (last.length <= longestAddition ? last : "")).trim();
}

export function briefly({ message, needsWarmPi, trace }: CaseResult): string {
  return [
    gistOf(message),
    /\nIt is worse than it was\./.test(message) && "It is worse than it was.",
    needsWarmPi && "It needed a warm Pi.",
    trace && `Trace: ${trace}`,
  ]
    .filter(Boolean)
    .join(" ");
}

/** What decided a failure: the faults that have a name, or else the expectation that did not hold. */
function difference({ observed = [], evidence }: CaseResult): [label: string, text: string][] {
  const named = observed
    .map((fault) => fault.replace(/^.*: /, "").replace(/ gains \*$/, " gains every tool"))
    .filter((fault) => !/(\*|\bfault \d+)$/.test(fault));
  const joined = [
    ...groupBy([...new Set(named)], (fault) => /^.* (gains|lacks) /.exec(fault)?.[0] ?? fault),
  ].map(([stem, faults]) => stem + faults.map((fault) => fault.slice(stem.length)).join(", "));
  if (joined.length > 0) return [["difference", joined.join("; ")]];
  // What a rule for packs saw is all in its message.
  if (!evidence || "pack" in Object(evidence.expected)) return [];
  const expected = stringify(evidence.expected ?? null, { collectionStyle: "flow", lineWidth: 0 });
  return [["expected", expected.replace(/\s+/g, " ").trim()]];
}

/** The labelled lines that follow a failure's input. Where all observations are shown, they need no summary. */
export function closingFacts(result: CaseResult, verbose: boolean): [label: string, text: string][] {
  const { needsWarmPi, trace, rerun } = result;
  const warm =
    "It failed in a Pi that had served other cases, and not in a new one, so a rerun of it alone may pass.";
  const facts = { "warm Pi": needsWarmPi && warm, trace, rerun };
  return [
    ...(verbose ? [] : difference(result)),
    ...Object.entries(facts).flatMap(([label, text]): [string, string][] => (text ? [[label, text]] : [])),
  ];
}

const withReason = ({ name, message }: HostFeature): string => (message ? `${name}. ${message}` : `${name}.`);

/** Each feature that the baseline has and the run did not find, with why. */
export function losses({ summary, features }: TestReport): string[] {
  return lostFeatures(summary.lostFeatures, features).map(withReason);
}

/** The limits of a verdict, under their headings: what the host lacks, and what the run could not show. */
export function gapsOf({ results, features = [] }: TestReport): [title: string, lines: string[]][] {
  const featuresWith = (wanted: HostFeature["status"]): string[] =>
    features.filter(({ status }) => status === wanted).map(withReason);
  function casesWith(wanted: CaseResult["status"]): string[] {
    const all = results.filter(({ status }) => status === wanted);
    const open = all.filter(({ evidence, baselineReason }) => !evidence && !baselineReason);
    const accepted = all.filter(({ baselineReason }) => baselineReason).length;
    return [
      ...[...groupBy(open, ({ message }) => message)].map(
        ([reason, [first, ...others]]) =>
          `${first.id}${others.length > 0 ? ` and ${others.length} more` : ""}. ${reason}`,
      ),
      ...(accepted > 0 ? [`${plural(accepted, "case")} that the baseline accepts.`] : []),
    ];
  }
  const gaps: [string, string[]][] = [
    ["Not found, so not judged", featuresWith("absent")],
    ["Could not be seen", [...featuresWith("unseen"), ...casesWith("not-observable")]],
    ["Could not run", casesWith("error")],
  ];
  return gaps.filter(([, lines]) => lines.length > 0);
}
