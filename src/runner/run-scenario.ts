import type { Expectation, Step } from "../../spec/generated/case-file.ts";
import type { CaseEvidence, CaseResult } from "../../spec/generated/test-report.ts";
import { messageOf } from "../errors.ts";
import { mapStrings } from "../json.ts";
import { NotApplicable, NotObservable, type Target, TargetFailure } from "../pi/target.ts";
import {
  CaseRun,
  type ExpectationName,
  type Judges,
  type Scenario,
  type StepName,
  type Steps,
} from "../profiles/case-run.ts";
import { areas, judges, steps } from "../profiles/index.ts";
import { allOf, anyOf, inTurn, type Judgement } from "../profiles/judgement.ts";

export type Outcome = Pick<
  CaseResult,
  "status" | "message" | "cause" | "because" | "blockedBy" | "evidence" | "basis"
>;

const maxShownLength = 4000;

const passed: Outcome = { status: "pass", message: "" };

/** Runs every variant of a scenario from a clean state, and stops at the first that does not pass. */
export async function runScenario(target: Target, scenario: Scenario): Promise<Outcome> {
  const given = scenario.given ?? {};
  const variants = areas.map((area) => area.variants?.(given, target)).find(Boolean) ?? [given];
  let outcome = passed;
  for (const variant of variants) {
    const run = new CaseRun(target, variant, scenario.requirement);
    outcome = { ...(await runSteps(run, scenario)), ...(run.basis && { basis: run.basis }) };
    if (outcome.status !== "pass") break;
  }
  const [command] = outcome.status === "fail" ? (target.live?.unsimulated ?? []) : [];
  if (command) outcome = { status: "not-observable", message: `The stand-in does not simulate: ${command}` };
  return mapStrings(outcome, (text) => target.scratch.abbreviate(text));
}

async function runSteps(run: CaseRun, { uses = [], when, then }: Scenario): Promise<Outcome> {
  let undecided: Outcome | undefined;
  try {
    for (const feature of uses) await run.target.live?.require(feature);
    await run.target.beginCase();
    for (const area of areas) await area.arrange?.(run);
    for (const { then: expected, ...step } of [...when, { then }] satisfies Step[]) {
      await performStep(run, step);
      if (!expected) continue;
      const judgement = await judge(run, expected);
      if (judgement.verdict === "unknown")
        undecided ??= { status: "not-observable", message: judgement.message };
      if (judgement.verdict === "fails") {
        return {
          status: "fail",
          cause: "mismatch",
          message: judgement.message,
          evidence: evidenceOf(run, expected),
        };
      }
    }
    return undecided ?? passed;
  } catch (error) {
    const message = messageOf(error);
    if (error instanceof TargetFailure)
      return { status: "fail", cause: error.failure, message, evidence: evidenceOf(run, then) };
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

async function judge(run: CaseRun, { anyOf: outcomes, ...expected }: Expectation): Promise<Judgement> {
  function judgeKey<Name extends ExpectationName>(name: Name): Judgement | Promise<Judgement> {
    const handler: Judges[Name] = judges[name];
    return handler(run, (expected as Required<Expectation>)[name]);
  }
  // One after another, since a judge may launch a role.
  const own = await inTurn(Object.keys(expected) as ExpectationName[], judgeKey);
  const allowed: Judgement[] = [];
  for (const outcome of own.verdict === "fails" ? [] : (outcomes ?? []))
    allowed.push(await judge(run, outcome));
  return allowed.length > 0 ? allOf([own, anyOf(allowed)]) : own;
}

function evidenceOf(run: CaseRun, expected: Expectation): CaseEvidence {
  const input = Object.entries(run.input).map(([path, content]) => [
    run.target.scratch.abbreviate(path),
    content.length > maxShownLength ? `${content.slice(0, maxShownLength)}…` : content,
  ]);
  const observed = areas.reduce((shown, area) => area.trim?.(shown, run) ?? shown, run.observed);
  return { input: Object.fromEntries(input), expected, observed };
}
