import type { CaseResult, Profile } from "../../../spec/generated/test-report.ts";
import type { Target } from "../../rig/target.ts";
import type { Scenario } from "../profiles/case-run.ts";
import { areas } from "../profiles/index.ts";
import type { SuiteCase } from "./cases/suite.ts";
import { type Outcome, runScenario } from "./run-scenario.ts";

export interface SuiteRun {
  /** Every case, so that those which a selected one needs can be found. */
  suite: SuiteCase[];
  selected: SuiteCase[];
  profiles: Profile[];
  /** Asked just before each selected case. Another run may have taken it. */
  takes?: (each: SuiteCase) => boolean;
  timed?: boolean;
  onCase?: (id: string, done: number, total: number) => void;
}

const needsTarget = { live: "It needs the host in real Pi.", adapter: "It needs an adapter." };

// With several targets, the most telling outcome stands.
const precedence: CaseResult["status"][] = ["fail", "error", "pass", "not-observable", "not-applicable"];

export function mostTelling(outcomes: Outcome[]): Outcome | undefined {
  const [first, second] = outcomes.toSorted(
    (left, right) => precedence.indexOf(left.status) - precedence.indexOf(right.status),
  );
  if (!first?.observed || !second?.observed) return first;
  // A baseline that accepts the live host's failure must not hide the adapter's.
  const message = `${first.message}\nThe adapter fails too: ${second.message}`;
  return { ...first, message, observed: [...first.observed, ...second.observed] };
}

/** Runs each selected case on every target. A case that blocks a selected one is reported too. */
export async function runSuite(
  targets: Target[],
  { suite, selected, profiles, takes, timed, onCase }: SuiteRun,
): Promise<CaseResult[]> {
  const runners = targets.map((target) => new TargetRunner(target, suite));
  const results = new Map<string, CaseResult>();
  const seconds = new Map<string, number>();

  async function report(each: SuiteCase, isBlocker: boolean): Promise<void> {
    const { id, level, profile } = each.requirement;
    const outcomes: Outcome[] = [];
    // A host and its adapter may claim different profiles. One that neither claims was asked for by name.
    const claimants = runners.filter(({ target }) => target.profiles.includes(profile));
    const able = claimants.length > 0 ? claimants : runners;
    for (const runner of isBlocker || profiles.includes(profile) ? able : [])
      outcomes.push(await runner.outcomeOf(each));
    const outcome = mostTelling(outcomes) ?? unclaimed(each, targets);
    results.set(each.id, { id: each.id, requirement: id, level, ...outcome });
    for (const blocker of suite.filter((other) => outcomes.some(({ blockedBy }) => blockedBy === other.id)))
      await report(blocker, true);
  }

  for (const [done, each] of selected.entries()) {
    if (takes?.(each) === false) continue;
    onCase?.(each.id, done, selected.length);
    const start = performance.now();
    if (!results.has(each.id)) await report(each, false);
    seconds.set(each.id, Math.round(performance.now() - start) / 1000);
  }
  const ordered = suite.flatMap(({ id }) => results.get(id) ?? []);
  return timed ? ordered.map((result) => ({ ...result, seconds: seconds.get(result.id) ?? 0 })) : ordered;
}

function unclaimed({ requirement: { profile } }: SuiteCase, targets: Target[]): Outcome {
  // No adapter can claim this one.
  if (profile === "delegation" && targets.every(({ kind }) => kind === "adapter"))
    return { status: "not-applicable", because: "target", message: needsTarget.live };
  return {
    status: "not-applicable",
    because: "profile",
    message: `The host does not claim the ${profile} profile.`,
  };
}

/** Runs each case and each twin at most once on one target. */
class TargetRunner {
  readonly target: Target;
  private readonly suite: SuiteCase[];
  private readonly outcomes = new Map<string, Outcome>();
  private confirmedRequirements? = new Set<string>();

  constructor(target: Target, suite: SuiteCase[]) {
    this.target = target;
    this.suite = suite;
  }

  outcomeOf(each: SuiteCase): Promise<Outcome> {
    return this.once(each.id, async () => {
      if (each.referenceOnly && !this.target.isReference) {
        const message = `Only rolecall's reference host is held to this case. ${each.referenceOnly}`;
        return { status: "not-applicable", because: "feature", message };
      }
      if (each.way && !this.target.ways?.includes(each.way)) {
        const message = `It is about another way to deliver roles: ${each.way}.`;
        return { status: "not-applicable", because: "feature", message };
      }
      if (each.only && each.only !== this.target.kind) {
        return {
          status: "not-applicable",
          because: "target",
          message: needsTarget[each.only],
        };
      }
      return (await this.blocked(each)) ?? (await this.twinProblem(each)) ?? this.confirmed(each);
    });
  }

  /** A failure in a Pi that has served other cases may be their doing, so it must show again in a new one. */
  private async confirmed(scenario: Scenario & { requirement: { id?: string } }): Promise<Outcome> {
    const { target, confirmedRequirements } = this;
    const { id = "", profile } = scenario.requirement;
    const outcome = await runScenario(target, scenario);
    const isInDoubt = target.live?.wasReused && (profile === "catalog" || profile === "delegation");
    if (outcome.status !== "fail" || !isInDoubt) return outcome;
    // Until a failure has proved false, one for each requirement is enough.
    if (outcome.cause === "mismatch" && confirmedRequirements?.has(id)) return outcome;
    await target.stop();
    const again = await runScenario(target, scenario);
    if (again.status !== "fail") this.confirmedRequirements = undefined;
    else if (id) confirmedRequirements?.add(id);
    return again;
  }

  private async blocked({ needs }: SuiteCase): Promise<Outcome | undefined> {
    for (const id of needs) {
      const needed = this.suite.find((other) => other.id === id);
      if (!needed) throw new Error(`A case needs ${id}, which does not exist.`);
      const outcome = await this.outcomeOf(needed);
      // A pack owes only what its own ways of delivery ask.
      const isNotOwed = outcome.status === "not-applicable" && needed.requirement.subject === "pack";
      if (outcome.status === "pass" || isNotOwed) continue;
      if (outcome.status === "not-observable" || outcome.status === "not-applicable") return outcome;
      const blockedBy = outcome.blockedBy ?? id;
      return { status: "error", blockedBy, message: `It needs ${blockedBy} to pass first.` };
    }
    return undefined;
  }

  private async twinProblem({
    given = {},
    requirement: { profile, level },
  }: SuiteCase): Promise<Outcome | undefined> {
    const twin = areas.map((area) => area.twin?.(given)).find(Boolean);
    if (!twin) return undefined;
    // The level decides only whether an approximate listing is asked.
    const requirement = {
      profile,
      level: this.target.live?.listing === "approximate" ? "MUST" : level,
    } as const;
    const key = JSON.stringify([twin, this.target.live && profile]);
    const outcome = await this.once(key, () => this.confirmed({ ...twin, requirement }));
    if (outcome.status === "pass") return undefined;
    if (outcome.status !== "fail") return outcome;
    const message = `The same input without its fault fails too, so the case would prove nothing: ${outcome.message}`;
    return { status: "error", message, evidence: outcome.evidence };
  }

  private async once(key: string, run: () => Promise<Outcome>): Promise<Outcome> {
    const outcome = this.outcomes.get(key) ?? (await run());
    this.outcomes.set(key, outcome);
    return outcome;
  }
}
