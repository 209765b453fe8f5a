// From the trace of an experiment to the outcome of a case. Nothing here starts or waits for anything.
import type { Expectation, Step } from "../../../spec/generated/case-file.ts";
import type { CaseEvidence, CaseResult, FailureCause } from "../../../spec/generated/test-report.ts";
import type { EndedEvent, Trace } from "../../../spec/generated/trace.ts";
import type { Observations } from "../../rig/target.ts";
import type { Scenario } from "./case-run.ts";
import { areas, judges } from "./index.ts";
import { about, anyOf, breakdown, holds, inTurn, type Judgement } from "./judgement.ts";
import { type ExpectationName, type Judges, Seen, type Setting } from "./seen.ts";

export type Outcome = Pick<
  CaseResult,
  | "status"
  | "message"
  | "cause"
  | "because"
  | "blockedBy"
  | "observed"
  | "evidence"
  | "basis"
  | "trace"
  | "needsWarmPi"
> & {
  /** Unless it passed, the trace that decided it. */
  recorded?: Trace;
};

const maxShownLength = 4000;

/** The case's steps, the last of which is only its expectation. */
export const scriptOf = ({ when, then }: Scenario): Step[] => [...when, { then }];

/** What was seen before the step after this one began. */
export function seenAt(trace: Trace, { when, requirement }: Scenario, index = when.length): Seen {
  const begins = trace.events.flatMap(({ kind }, at) => (kind === "step" ? at : []));
  return new Seen(trace.setting as Setting, trace.events.slice(0, begins[index + 1]), requirement?.level);
}

/** Throws `Unobserved` where a trace that went to its end lacks what a judge needs. */
export function judgeTrace(trace: Trace, scenario: Scenario): Outcome {
  const whole = seenAt(trace, scenario);
  const outcome = judgeChecks(trace, scenario);
  const [command] = outcome.status === "fail" ? (whole.all("unsimulated")[0]?.output ?? []) : [];
  if (command)
    return {
      status: "not-observable",
      message: `The host ran a command that rolecall's stand-in does not simulate: ${command}`,
    };
  const basis = whole.all("basis").at(-1)?.output;
  return { ...outcome, ...(basis && { basis }) };
}

function judgeChecks(trace: Trace, scenario: Scenario): Outcome {
  const script = scriptOf(scenario);
  const whole = seenAt(trace, scenario);
  const { ended } = whole;
  const checks = script.filter((step) => step.then);
  // A case ends at its first failed check. One that later gets further has not got worse.
  const labelOf = (step: Step): string => (checks.length > 1 ? `check ${checks.indexOf(step) + 1} ` : "");
  const stepsDone = whole.all("stepDone").length;
  let undecided: Outcome | undefined;
  for (const [index, step] of script.entries()) {
    if (ended && Math.min(index, scenario.when.length - 1) >= stepsDone) break;
    if (!step.then) continue;
    const seen = seenAt(trace, scenario, index);
    let judgement: Judgement;
    try {
      judgement = judge(seen, step.then);
    } catch (error) {
      if (ended) break;
      throw error;
    }
    if (judgement.verdict === "unknown")
      undecided ??= { status: "not-observable", message: judgement.message };
    if (judgement.verdict !== "fails") continue;
    const later = checks.slice(checks.indexOf(step) + 1).map((each) => `${labelOf(each)}*`);
    return {
      status: "fail",
      cause: "mismatch",
      message: judgement.message,
      observed: [...judgement.faults.map((fault) => labelOf(step) + fault), ...later],
      evidence: evidenceOf(seen, step.then, judgement.observations),
    };
  }
  return ended
    ? outcomeOfEnd(ended, evidenceOf(whole, scenario.then))
    : (undecided ?? { status: "pass", message: "" });
}

function outcomeOfEnd({ status, message, cause = "" }: EndedEvent, evidence: CaseEvidence): Outcome {
  if (status === "fail")
    return { status, cause: cause as FailureCause, message, observed: breakdown(cause), evidence };
  return { status, message, ...(status === "not-applicable" && { because: "feature" }) };
}

export function judge(seen: Seen, { anyOf: outcomes = [], ...expected }: Expectation): Judgement {
  function judgeKey<Name extends ExpectationName>(name: Name): Judgement {
    const handler: Judges[Name] = judges[name];
    return about(`${name}:`, handler(seen, (expected as Required<Expectation>)[name]));
  }
  const keys = (Object.keys(expected) as ExpectationName[]).map((name) => () => judgeKey(name));
  const judgeOutcomes = (): Judgement =>
    outcomes.length > 0 ? anyOf(outcomes.map((each) => judge(seen, each))) : holds;
  return inTurn(seen, [...keys, judgeOutcomes], (next) => next());
}

export function evidenceOf(seen: Seen, expected: Expectation, deciding?: Observations): CaseEvidence {
  const files = seen.events.flatMap((event) => (event.kind === "file" ? event : []));
  const input = Object.fromEntries(
    files.map(({ path, content }) => [
      path,
      content.length > maxShownLength ? `${content.slice(0, maxShownLength)}…` : content,
    ]),
  );
  const all = { ...seen.observations, ...deciding };
  return {
    input,
    expected,
    observed: areas.reduce((shown, area) => area.trim?.(shown, input, expected) ?? shown, all),
  };
}
