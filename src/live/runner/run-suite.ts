import { availableParallelism } from "node:os";
import type { Feature } from "../../../spec/generated/case-file.ts";
import type { CaseResult, Profile } from "../../../spec/generated/test-report.ts";
import type { Target } from "../../rig/target.ts";
import type { Outcome } from "../profiles/judge-trace.ts";
import { CaseOutcomes, needsTarget } from "./case-outcomes.ts";
import type { SuiteCase } from "./cases/suite.ts";
import type { Recorded } from "./kept-failures.ts";
import { planRun } from "./plan.ts";

export interface SuiteRun {
  /** Every case, so that those which a selected one needs can be found. */
  suite: SuiteCase[];
  selected: SuiteCase[];
  profiles: Profile[];
  /** What is needed after the cases, beside what they use themselves. */
  laterFeatures?: Feature[];
  timed?: boolean;
  /** The selected cases have failed before. */
  isRerun?: boolean;
  /** Gets the trace of each case that ran and did not pass. */
  recorded?: Recorded;
  onCase?: (id: string, done: number, total: number) => void;
}

/** Copies of the first target may share the cases, as those often wait. */
export interface Lanes {
  /** Opens one more copy, with a scratch folder of its own. */
  another?: () => Promise<Target>;
  jobs?: number;
  /** Comes before any case, with every copy and what the cases ask of the host. */
  prepare?: (copies: Target[], features: Feature[], cases: number) => Promise<void>;
}

const defaultJobs = Math.min(4, availableParallelism() + 1);

// Fewer cases take less time than another copy takes to get going.
const casesPerLane = { adapter: 100, live: 30 };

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

/** The trace is no part of a report, and goes to `traces`. */
export function resultOf(
  { id, requirement, own }: Pick<SuiteCase, "id" | "requirement" | "own">,
  { recorded, ...outcome }: Outcome,
  traces?: Recorded,
): CaseResult {
  if (recorded && outcome.status !== "not-applicable") traces?.set(id, recorded);
  return {
    id,
    requirement: requirement.id,
    level: own ? "MUST" : requirement.level,
    ...outcome,
    ...(own && { origin: "own" }),
    ...(own === "requirement" && { requirementText: requirement.text }),
  };
}

/** Runs each selected case on every target. A case that blocks a selected one is reported too, as is a broken invariant. */
export async function runSuite(
  targets: Target[],
  run: SuiteRun,
  { another, jobs = defaultJobs, prepare }: Lanes = {},
): Promise<CaseResult[]> {
  const { suite, selected, profiles, timed, onCase } = run;
  const [first] = targets as [Target];
  const { batches, features, size } = planRun(suite, selected, profiles);
  const builds = targets.map(() => new CaseOutcomes(suite, run.isRerun));
  const results = new Map<string, CaseResult>();
  const seconds = new Map<string, number>();
  const put = (each: SuiteCase, outcome: Outcome): unknown =>
    results.set(each.id, resultOf(each, outcome, run.recorded));

  async function report(each: SuiteCase, lane: Target[], isBlocker: boolean): Promise<void> {
    const { profile } = each.requirement;
    // A host and its adapter may claim different profiles. One that neither claims was asked for by name.
    const isOwn = each.own === "requirement";
    const isClaimed = !isOwn && lane.some((target) => target.profiles.includes(profile));
    const outcomes: Outcome[] = [];
    for (const [index, target] of isBlocker || isOwn || profiles.includes(profile) ? lane.entries() : [])
      if (!isClaimed || target.profiles.includes(profile))
        outcomes.push(await (builds[index] as CaseOutcomes).of(each, target));
    put(each, mostTelling(outcomes) ?? unclaimed(each, targets));
    for (const { blockedBy } of outcomes)
      for (const blocker of blockedBy ? suite.filter(({ id }) => id === blockedBy) : [])
        await report(blocker, lane, true);
  }

  async function runLane(lane: Target[]): Promise<void> {
    for (let batch = batches.shift(); batch; batch = batches.shift()) {
      for (const each of batch) {
        onCase?.(each.id, seconds.size, selected.length);
        const start = performance.now();
        await report(each, lane, false);
        seconds.set(each.id, Math.round(performance.now() - start) / 1000);
      }
    }
  }

  const copies: Target[] = [];
  try {
    const count = Math.min(jobs, Math.floor(size / casesPerLane[first.kind]));
    while (another && copies.length < count - 1) copies.push(await another());
    await prepare?.([first, ...copies], [...features, ...(run.laterFeatures ?? [])], size);
    for (const lane of await Promise.allSettled([targets, ...copies.map((copy) => [copy])].map(runLane)))
      if (lane.status === "rejected") throw lane.reason;
  } finally {
    await Promise.all(copies.map((copy) => copy.close()));
  }

  for (const each of suite) {
    const broken = each.then.always && builds[0]?.broken.get(each.then.always);
    // A failure of the case itself, or of one that it needs, has said it already.
    const isSaid = [each.id, ...each.needs].some((id) => results.get(id)?.status === "fail");
    if (broken && !isSaid && profiles.includes(each.requirement.profile)) put(each, broken);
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
