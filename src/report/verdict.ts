// How a run ends for a person: a verdict that agrees with its exit code, and what to do next.
import type { CaseResult, TestReport } from "../../spec/generated/test-report.ts";
import { exitCode } from "../base/exit-code.ts";
import { groupBy } from "../base/group-by.ts";
import { inWords } from "../base/phrases.ts";
import { printable } from "../base/printable.ts";
import { provesNothing } from "../live/runner/results/summary.ts";
import { type Colors, plural } from "./diagnostics-text.ts";

export interface Verdict {
  exitCode: number;
  /** Completes "Passed: …". */
  why: string;
  next?: string;
}

export const passed = (why: string, next?: string): Verdict => ({ exitCode: exitCode.ok, why, next });
export const failed = (why: string, next: string): Verdict => ({ exitCode: exitCode.failed, why, next });
export const unproved = (why: string, next: string): Verdict => ({
  exitCode: exitCode.inconclusive,
  why,
  next,
});

export function verdictSentence({ exitCode: code, why }: Verdict): string {
  if (code === exitCode.ok) return `Passed: ${why}.`;
  return `${code === exitCode.failed ? "Failed" : "The run proves too little"} (exit code ${code}): ${why}.`;
}

export function verdictLines(verdict: Verdict, colors: Colors): string[] {
  const color = verdict.exitCode === exitCode.ok ? colors.green : colors.red;
  return [
    color(printable(verdictSentence(verdict))),
    ...(verdict.next ? [printable(`Next: ${verdict.next}`)] : []),
  ];
}

/** From the report alone, so that a saved one ends as its run did. */
export function testVerdict(report: TestReport): Verdict {
  const { results, summary } = report;
  if (summary.exitCode === exitCode.inconclusive) return whyUnproved(results);

  const failures = results.filter(({ status }) => status === "fail");
  const musts = failures.filter(({ level }) => level === "MUST").length;
  const shoulds = failures.length - musts;
  const stale = summary.staleBaseline.length;
  const hasKnown = summary["expected-failure"] > 0;
  const [failure, known] = hasKnown
    ? ["new failure", `; ${summary["expected-failure"]} known`]
    : ["failure", ""];
  const lost = summary.lostFeatures ?? [];
  const mend =
    musts > 0
      ? "Mend the first failure above, and try it with its rerun command or --last-failed. rolecall report TRACE shows what happened."
      : "Mend the failures above, and try them with --last-failed. --verbose gives the input and the rerun command of each.";

  if (summary.exitCode === exitCode.ok) {
    if (shoulds > 0)
      return passed(
        `no ${failure} of a MUST, and ${shoulds} of a SHOULD, which only --strict or a baseline counts${known}`,
        mend,
      );
    return passed(`no ${failure}s${known}`, afterPassing(report));
  }
  const causes = [
    musts > 0 && `${plural(musts, failure)} of a MUST${shoulds > 0 ? `, and ${shoulds} of a SHOULD` : ""}`,
    musts === 0 &&
      shoulds > 0 &&
      `${plural(shoulds, failure)} of a SHOULD, which --strict or a baseline counts`,
    lost.length > 0 && `the host has lost ${inWords(lost)}`,
    stale > 0 && `the baseline is out of date in ${plural(stale, "case")}`,
  ].filter(Boolean);
  const why = (causes.join("; ") || "--strict allows no partial verdict") + known;
  if (failures.length > 0) {
    const accept = " To accept the failures for now, add --baseline FILE --update-baseline.";
    return failed(why, provesNothing(results) ? mend : mend + accept);
  }
  if (lost.length > 0)
    return failed(why, "Bring back what was lost. If the loss is meant, run with --update-baseline.");
  return failed(
    why,
    stale > 0
      ? "Run again with --update-baseline, or remove those entries."
      : "Run every MUST case, or leave out --strict.",
  );
}

function afterPassing({ subject, summary }: TestReport): string {
  if (summary["expected-failure"] > 0)
    return "--verbose lists the known failures with their reasons. When you have mended one, run with --update-baseline.";
  if (subject.kind === "combinations")
    return "rolecall compat finds out whether your own packages work together.";
  if (summary.profiles.every(({ verdict }) => verdict !== "partial"))
    return "Run this command before each release, with --revision so that no new case can stop one.";
  return subject.kind === "adapter"
    ? "For a full verdict, run every case, in real Pi too: rolecall test host DIR -- ADAPTER."
    : "For a full verdict, run every MUST case. --verbose shows what became of each.";
}

function whyUnproved(results: CaseResult[]): Verdict {
  const gaps = results.filter(
    ({ status, level }) => status === "error" || (status === "not-observable" && level === "MUST"),
  );
  const unlisted = gaps.filter(({ baselineReason }) => baselineReason === undefined);
  const open = unlisted.length === 0 && provesNothing(results) ? gaps : unlisted;
  const blockers = [
    ...groupBy(
      open.filter(({ blockedBy }) => blockedBy),
      ({ blockedBy }) => blockedBy,
    ),
  ];
  const count = (wanted: CaseResult["status"]): number =>
    open.filter(({ status, blockedBy }) => status === wanted && !blockedBy).length;
  const [errors, unseen] = [count("error"), count("not-observable")];
  const causes = [
    ...blockers.map(
      ([id, blocked]) =>
        `${plural(blocked.length, "case")} could not run without ${id}, ${failureOf(id, results)}`,
    ),
    ...(errors > 0 ? [`rolecall could not run ${plural(errors, "case")}`] : []),
    ...(unseen > 0 ? [`rolecall could not see the outcome of ${plural(unseen, "MUST case")}`] : []),
  ];
  if (causes.length > 0) {
    const why =
      causes.join("; ") + (unlisted.length > 0 ? "" : ", and that is more than a baseline can excuse");
    return blockers.length > 0
      ? unproved(why, `Mend ${inWords(blockers.map(([id]) => String(id)))} first, and run again.`)
      : unproved(why, "Remove the cause that is given for each. --verbose lists them all.");
  }
  if (results.every(({ status }) => status === "not-applicable"))
    return unproved(
      "none of the chosen cases applies",
      "Choose others. --verbose says why each does not apply.",
    );
  return unproved(
    "too few cases were judged, or the adapter broke down",
    "Read the failures and notes above. --verbose lists every case.",
  );
}

function failureOf(id: string | undefined, results: CaseResult[]): string {
  const { level, status } = results.find((result) => result.id === id) ?? {};
  if (status === "expected-failure") return "which is a known failure";
  if (status !== "fail") return "which could not run itself";
  return level === "SHOULD" ? "which is only a SHOULD but failed" : "which failed";
}
