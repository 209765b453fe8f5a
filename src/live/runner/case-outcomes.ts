// The outcome of each case on one build, whichever copy of it makes the experiments.
import type { Invariant } from "../../../spec/generated/case-file.ts";
import type { Trace } from "../../../spec/generated/trace.ts";
import type { Target } from "../../rig/target.ts";
import type { Scenario } from "../profiles/case-run.ts";
import { isFromEarlierCase } from "../profiles/catalog/role-files.ts";
import { invariants } from "../profiles/delegation/invariants.ts";
import { areas } from "../profiles/index.ts";
import { evidenceOf, judge, type Outcome, seenAt } from "../profiles/judge-trace.ts";
import type { SuiteCase } from "./cases/suite.ts";
import { runScenario, type SharedExperiments, type Tried } from "./run-scenario.ts";

export const needsTarget = { live: "It needs the host in real Pi.", adapter: "It needs an adapter." };

export class CaseOutcomes {
  /** The first experiment that broke each invariant, of those whose own case does not fail for that. */
  readonly broken = new Map<Invariant, Outcome>();
  private readonly suite: Map<string, SuiteCase>;
  private readonly outcomes = new Map<string, Promise<Outcome>>();
  private readonly shared: SharedExperiments = new Map();
  /** Requirements with a failure that came again in a new Pi. Absent once any failure has not. */
  private repeated? = new Set<string>();

  private readonly isRerun: boolean;

  constructor(suite: SuiteCase[], isRerun = false) {
    this.isRerun = isRerun;
    this.suite = new Map(suite.map((each) => [each.id, each]));
  }

  of(each: SuiteCase, target: Target): Promise<Outcome> {
    return this.once(each.id, async () => {
      const problem =
        inapplicable(each, target) ??
        (await this.blocked(each, target)) ??
        (await this.controlProblem(each, target));
      return problem ?? this.decide(each, target);
    });
  }

  /**
   * A failure in a Pi that has served other cases is tried in a new one too. Harm that was done stands either way.
   * What was only missing, such as a child or a warning, may be the earlier cases' doing, and there the new Pi decides.
   */
  private async decide(scenario: Scenario & { id: string }, target: Target): Promise<Outcome> {
    const { id: requirement = "", profile } = scenario.requirement ?? {};
    const isOfRoles = target.live !== undefined && (profile === "catalog" || profile === "delegation");
    const first = await runScenario(target, scenario, isOfRoles ? this.shared : undefined);
    const { outcome, deciding } = first;
    if (!isOfRoles) return outcome;
    const isControl = !this.suite.has(scenario.id);
    if (outcome.status !== "fail" || isControl) this.holdToInvariants(first, scenario);
    if (outcome.status !== "fail" || !deciding?.trace.isWarm) return outcome;
    if (outcome.cause === "mismatch" && this.repeated?.has(requirement)) return outcome;
    // A new Pi could only tell whether this needed a warm one, which the earlier run has asked.
    if (this.isRerun && didHarm(outcome, deciding.trace, scenario)) return outcome;

    await target.stop();
    const again = await runScenario(target, scenario);
    if (again.outcome.status === "fail") {
      if (requirement) this.repeated?.add(requirement);
      const isWorse = outcome.observed?.some((fault) => !again.outcome.observed?.includes(fault));
      return isWorse && didHarm(outcome, deciding.trace, scenario) ? outcome : again.outcome;
    }
    this.repeated = undefined;
    if (didHarm(outcome, deciding.trace, scenario)) return { ...outcome, needsWarmPi: true };
    for (const tried of [first, again]) this.holdToInvariants(tried, scenario);
    target.notes.add(
      `${scenario.id} was judged in a new Pi, after this had happened in one that had served other cases: ${outcome.message}`,
    );
    return again.outcome;
  }

  private holdToInvariants({ experiments }: Tried, scenario: Scenario & { id: string }): void {
    for (const always of Object.keys(invariants) as Invariant[]) {
      for (const { trace, file } of this.broken.has(always) ? [] : experiments) {
        const seen = seenAt(trace, scenario);
        const judgement = judge(seen, { always });
        if (judgement.verdict !== "fails" || isFromEarlierCase(trace)) continue;
        this.broken.set(always, {
          status: "fail",
          cause: always === "survives" ? "exited" : "mismatch",
          message: `${judgement.message}\nIt happened in the experiment for ${trace.title}${trace.isWarm ? ", in a Pi that had served other cases" : ""}.`,
          observed: [...new Set(judgement.faults)].map((fault) => `live: ${fault}`).sort(),
          evidence: evidenceOf(seen, { always }, judgement.observations),
          ...(file && { trace: file }),
          recorded: trace,
        });
      }
    }
  }

  private async blocked({ needs }: SuiteCase, target: Target): Promise<Outcome | undefined> {
    for (const id of needs) {
      const needed = this.suite.get(id);
      if (!needed) throw new Error(`A case needs ${id}, which does not exist.`);
      const outcome = await this.of(needed, target);
      // A pack owes only what its own ways of delivery ask.
      const isNotOwed = outcome.status === "not-applicable" && needed.requirement.subject === "pack";
      if (outcome.status === "pass" || isNotOwed || isOnlyInDoubt(outcome, needed, target)) continue;
      if (outcome.status === "not-observable" || outcome.status === "not-applicable") return outcome;
      const blockedBy = outcome.blockedBy ?? id;
      return { status: "error", blockedBy, message: `It needs ${blockedBy} to pass first.` };
    }
    return undefined;
  }

  private async controlProblem(
    { id, given = {}, requirement }: SuiteCase,
    target: Target,
  ): Promise<Outcome | undefined> {
    const control = areas.map((area) => area.control?.(given)).find(Boolean);
    if (!control) return undefined;
    // As a MUST, it is not judged by a listing that is only approximate.
    const { profile } = requirement;
    const scenario = {
      ...control,
      id: `the control of ${id}`,
      requirement: { profile, level: "MUST" as const },
    };
    const key = JSON.stringify([control, target.live && profile]);
    const outcome = await this.once(key, () => this.decide(scenario, target));
    if (outcome.status === "pass") return undefined;
    if (outcome.status !== "fail") return outcome;
    const message = `The same input without its fault fails too, so the case would prove nothing: ${outcome.message}`;
    const { evidence, trace, recorded } = outcome;
    return { status: "error", message, evidence, trace, recorded };
  }

  private once(key: string, run: () => Promise<Outcome>): Promise<Outcome> {
    const outcome = this.outcomes.get(key) ?? run();
    this.outcomes.set(key, outcome);
    return outcome;
  }
}

function inapplicable({ referenceOnly, way, only }: SuiteCase, target: Target): Outcome | undefined {
  const status = "not-applicable";
  if (referenceOnly && !target.isReference)
    return {
      status,
      because: "feature",
      message: `Only rolecall's reference host is held to this case. ${referenceOnly}`,
    };
  if (way && !target.ways?.includes(way))
    return { status, because: "feature", message: `It is about another way to deliver roles: ${way}.` };
  return only && only !== target.kind ? { status, because: "target", message: needsTarget[only] } : undefined;
}

/** A launch that left a doubt, such as a tool of unknown power, must not hide what the cases after it would show. */
function isOnlyInDoubt(
  { status }: Outcome,
  { requirement: { profile } }: SuiteCase,
  { live }: Target,
): boolean {
  return (
    status === "not-observable" &&
    live?.launches === true &&
    (profile === "catalog" || profile === "delegation")
  );
}

/** Whether a child of this experiment's own files gained a tool, or came and was then dealt with wrongly. */
function didHarm({ cause, observed = [] }: Outcome, trace: Trace, scenario: Scenario): boolean {
  if (cause !== "mismatch" || isFromEarlierCase(trace)) return false;
  const seen = seenAt(trace, scenario);
  const haveAllCome = seen.observations.delegate?.jobs.every(({ child }) => child) === true;
  return haveAllCome || observed.some((fault) => / gains |answer is lost/.test(fault));
}
