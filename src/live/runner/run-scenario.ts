// Makes the experiments of one case on one target, and has their traces judged.
import type { Given, Step } from "../../../spec/generated/case-file.ts";
import type { EndedEvent, Trace } from "../../../spec/generated/trace.ts";
import { CannotRunError, messageOf } from "../../base/errors.ts";
import { NotApplicable, NotObservable, type Target, TargetFailure } from "../../rig/target.ts";
import { CaseRun, type Scenario, type StepName, type Steps, settingOf } from "../profiles/case-run.ts";
import { areas, observe, steps } from "../profiles/index.ts";
import { judge, judgeTrace, type Outcome, scriptOf, seenAt } from "../profiles/judge-trace.ts";
import type { Fault, Judgement } from "../profiles/judgement.ts";
import { Unobserved } from "../profiles/seen.ts";

export interface Experiment {
  trace: Trace;
  /** Where the trace was saved. */
  file?: string;
}

export interface Tried {
  outcome: Outcome;
  /** In order. The outcome is that of `deciding`. */
  experiments: Experiment[];
  deciding?: Experiment;
}

/** Experiments by what they do, so that one answers every case that would do the same. */
export type SharedExperiments = Map<string, Experiment>;

/** Runs every variant of a scenario from a clean state. The first that does not pass gives the outcome. */
export async function runScenario(
  target: Target,
  scenario: Scenario,
  shared?: SharedExperiments,
): Promise<Tried> {
  const given = scenario.given ?? {};
  const variants = areas.map((area) => area.variants?.(given, target)).find(Boolean) ?? [["", given]];
  const observed = new Set<Fault>();
  const tried: Tried = { outcome: { status: "pass", message: "" }, experiments: [] };
  for (const [name, variant] of variants) {
    const key =
      shared && JSON.stringify([settingOf(target, variant, scenario), scenario.uses, scenario.when]);
    const known = key ? judgedIfEnough(shared.get(key), scenario) : undefined;
    const experiment = known?.experiment ?? (await runExperiment(target, variant, scenario));
    const own = known?.outcome ?? judgeTrace(experiment.trace, scenario);
    if (key && own.status === "pass") shared.set(key, experiment);
    tried.experiments.push(experiment);
    for (const fault of own.observed ?? []) observed.add(`${target.kind}${name && ` in ${name}`}: ${fault}`);
    if (tried.outcome.status === "pass")
      Object.assign(tried, {
        deciding: experiment,
        outcome: {
          ...own,
          ...(experiment.file && { trace: experiment.file }),
          ...(own.status !== "pass" && { recorded: experiment.trace }),
        },
      });
    // Variants without a name are so many tries at one fault.
    if (tried.outcome.status !== "pass" && (tried.outcome.status !== "fail" || name === "")) break;
  }
  if (tried.outcome.status === "fail") tried.outcome.observed = [...observed].sort();
  return tried;
}

function judgedIfEnough(
  experiment: Experiment | undefined,
  scenario: Scenario,
): { experiment: Experiment; outcome: Outcome } | undefined {
  try {
    return experiment && { experiment, outcome: judgeTrace(experiment.trace, scenario) };
  } catch (error) {
    if (error instanceof Unobserved) return undefined;
    throw error;
  }
}

async function runExperiment(target: Target, given: Given, scenario: Scenario): Promise<Experiment> {
  const { recorder } = target.scratch;
  recorder.next(scenario.id ?? "scenario");
  const { trace } = recorder;
  const run = new CaseRun(target, given, scenario);
  trace.setting = run.setting;
  try {
    for (const feature of scenario.uses ?? []) target.live?.require(feature);
    await target.beginCase();
    for (const area of areas) await area.arrange?.(run);
    for (const [index, { then: expected, ...actions }] of scriptOf(scenario).entries()) {
      if (index < scenario.when.length) {
        recorder.add({ kind: "step", step: actions });
        await performStep(run, actions);
        run.record("stepDone", {}, true);
      }
      // After a failed check, the later steps might only wait for what cannot come.
      if (
        expected &&
        (await observeAll(run, () => judge(seenAt(trace, scenario, index), expected))).verdict === "fails"
      )
        break;
    }
  } catch (error) {
    if (error instanceof CannotRunError) throw error;
    recorder.add(endedBy(error));
  }
  const { unsimulated = [], wasReused = false } = target.live ?? {};
  if (unsimulated.length > 0) run.record("unsimulated", {}, unsimulated);
  if (wasReused) trace.isWarm = true;
  return { trace, file: recorder.next("between-cases") };
}

/** Makes each observation that a judge misses, until it has all that it needs. */
async function observeAll(run: CaseRun, judgeSoFar: () => Judgement): Promise<Judgement> {
  for (let last = ""; ; ) {
    try {
      return judgeSoFar();
    } catch (error) {
      if (!(error instanceof Unobserved) || error.message === last) throw error;
      last = error.message;
      await observe(run, error);
    }
  }
}

function endedBy(error: unknown): Omit<EndedEvent, "ms"> {
  const [kind, message] = ["ended" as const, messageOf(error)];
  if (error instanceof TargetFailure) return { kind, status: "fail", cause: error.failure, message };
  if (error instanceof NotObservable) return { kind, status: "not-observable", message };
  if (error instanceof NotApplicable) return { kind, status: "not-applicable", message };
  return { kind, status: "error", message: `rolecall could not run this case: ${message}` };
}

export async function performStep(run: CaseRun, step: Omit<Step, "then">): Promise<void> {
  for (const name of Object.keys(step) as StepName[]) await perform(run, name, step);
}

function perform<Name extends StepName>(run: CaseRun, name: Name, step: Step): unknown {
  const handler: Steps[Name] = steps[name];
  return handler(run, (step as Required<Step>)[name]);
}
