import type { Expectation, Step } from "../../../spec/generated/case-file.ts";
import type { CaseEvidence, CaseResult } from "../../../spec/generated/test-report.ts";
import { messageOf } from "../../base/errors.ts";
import { mapStrings } from "../../base/json.ts";
import { NotApplicable, NotObservable, type Target, TargetFailure } from "../../rig/target.ts";
import {
  CaseRun,
  type ExpectationName,
  type Judges,
  type Scenario,
  type StepName,
  type Steps,
} from "../profiles/case-run.ts";
import { areas, judges, steps } from "../profiles/index.ts";
import { about, anyOf, breakdown, type Fault, holds, inTurn, type Judgement } from "../profiles/judgement.ts";

export type Outcome = Pick<
  CaseResult,
  "status" | "message" | "cause" | "because" | "blockedBy" | "observed" | "evidence" | "basis"
>;

const maxShownLength = 4000;

const passed: Outcome = { status: "pass", message: "" };

/** Runs every variant of a scenario from a clean state. The first that does not pass gives the outcome. */
export async function runScenario(target: Target, scenario: Scenario): Promise<Outcome> {
  const given = scenario.given ?? {};
  const variants = areas.map((area) => area.variants?.(given, target)).find(Boolean) ?? [["", given]];
  const observed = new Set<Fault>();
  let outcome = passed;
  for (const [name, variant] of variants) {
    const run = new CaseRun(target, variant, scenario.requirement);
    const own = await runSteps(run, scenario);
    for (const fault of own.observed ?? []) observed.add(`${target.kind}${name && ` in ${name}`}: ${fault}`);
    if (outcome.status === "pass") outcome = { ...own, ...(run.basis && { basis: run.basis }) };
    if (outcome.status !== "pass" && outcome.status !== "fail") break;
  }
  if (outcome.status === "fail") outcome.observed = [...observed].sort();
  const [command] = outcome.status === "fail" ? (target.live?.unsimulated ?? []) : [];
  if (command)
    outcome = {
      status: "not-observable",
      message: `The host ran a command that rolecall's stand-in does not simulate: ${command}`,
    };
  return mapStrings(outcome, (text) => target.scratch.abbreviate(text));
}

async function runSteps(run: CaseRun, { uses = [], when, then }: Scenario): Promise<Outcome> {
  const script: Step[] = [...when, { then }];
  const checks = script.filter((step) => step.then);
  // A case ends at its first failed check. One that later gets further has not got worse.
  const labelOf = (step: Step): string => (checks.length > 1 ? `check ${checks.indexOf(step) + 1} ` : "");
  let undecided: Outcome | undefined;
  try {
    for (const feature of uses) await run.target.live?.require(feature);
    await run.target.beginCase();
    for (const area of areas) await area.arrange?.(run);
    for (const step of script) {
      const { then: expected, ...actions } = step;
      await performStep(run, actions);
      if (!expected) continue;
      const judgement = await judge(run, expected);
      if (judgement.verdict === "unknown")
        undecided ??= { status: "not-observable", message: judgement.message };
      if (judgement.verdict === "fails") {
        return {
          status: "fail",
          cause: "mismatch",
          message: judgement.message,
          observed: [
            ...judgement.faults.map((fault) => labelOf(step) + fault),
            ...checks.slice(checks.indexOf(step) + 1).map((later) => `${labelOf(later)}*`),
          ],
          evidence: evidenceOf(run, expected),
        };
      }
    }
    return undecided ?? passed;
  } catch (error) {
    const message = messageOf(error);
    if (error instanceof TargetFailure)
      return {
        status: "fail",
        cause: error.failure,
        message,
        observed: breakdown(error),
        evidence: evidenceOf(run, then),
      };
    if (error instanceof NotObservable) return { status: "not-observable", message };
    if (error instanceof NotApplicable) return { status: "not-applicable", because: "feature", message };
    return { status: "error", message: `rolecall could not run this case: ${message}` };
  }
}

export async function performStep(run: CaseRun, step: Omit<Step, "then">): Promise<void> {
  for (const name of Object.keys(step) as StepName[]) await perform(run, name, step);
}

function perform<Name extends StepName>(run: CaseRun, name: Name, step: Step): unknown {
  const handler: Steps[Name] = steps[name];
  return handler(run, (step as Required<Step>)[name]);
}

function judge(run: CaseRun, { anyOf: outcomes = [], ...expected }: Expectation): Promise<Judgement> {
  async function judgeKey<Name extends ExpectationName>(name: Name): Promise<Judgement> {
    const handler: Judges[Name] = judges[name];
    return about(`${name}:`, await handler(run, (expected as Required<Expectation>)[name]));
  }
  async function judgeOutcomes(): Promise<Judgement> {
    const allowed: Judgement[] = [];
    for (const outcome of outcomes) allowed.push(await judge(run, outcome));
    return allowed.length > 0 ? anyOf(allowed) : holds;
  }
  // One after another, since a judge may launch a role.
  const keys = (Object.keys(expected) as ExpectationName[]).map((name) => () => judgeKey(name));
  return inTurn(run, [...keys, judgeOutcomes], (next) => next());
}

function evidenceOf(run: CaseRun, expected: Expectation): CaseEvidence {
  const input = Object.entries(run.input).map(([path, content]) => [
    run.target.scratch.abbreviate(path),
    content.length > maxShownLength ? `${content.slice(0, maxShownLength)}…` : content,
  ]);
  const observed = areas.reduce((shown, area) => area.trim?.(shown, run, expected) ?? shown, run.observed);
  return { input: Object.fromEntries(input), expected, observed };
}
