import { availableParallelism } from "node:os";
import type { CaseResult } from "../../../spec/generated/test-report.ts";
import type { Target } from "../../rig/target.ts";
import { runSuite, type SuiteRun } from "./run-suite.ts";

const defaultJobs = Math.min(4, availableParallelism() + 1);

// Fewer cases take less time than another copy takes to get going.
const casesPerLane = { adapter: 100, live: 40 };

export interface Lanes {
  /** Opens one more copy of the target, with a scratch folder of its own. */
  another: () => Promise<Target>;
  jobs?: number;
}

/** Shares the cases among copies of one target, as they often wait. The results are the same. */
export async function runInLanes(
  first: Target,
  { another, jobs = defaultJobs }: Lanes,
  run: SuiteRun,
): Promise<CaseResult[]> {
  const { suite, selected, profiles, onCase } = run;
  const claimed = selected.filter(({ requirement }) => profiles.includes(requirement.profile));
  const count = Math.max(1, Math.min(jobs, Math.floor(claimed.length / casesPerLane[first.kind])));
  // The first lane that is free takes all the cases of a requirement, as they share their twins.
  const laneOf = new Map<string, number>();
  let done = 0;

  async function runLane(lane: number): Promise<CaseResult[]> {
    const target = lane === 0 ? first : await another();
    try {
      return await runSuite([target], {
        ...run,
        takes({ requirement: { id } }) {
          if (!laneOf.has(id)) laneOf.set(id, lane);
          return laneOf.get(id) === lane;
        },
        onCase: (id) => onCase?.(id, done++, selected.length),
      });
    } finally {
      if (target !== first) await target.close();
    }
  }

  const results = new Map<string, CaseResult>();
  for (const lane of await Promise.allSettled(Array.from({ length: count }, (_, index) => runLane(index)))) {
    if (lane.status === "rejected") throw lane.reason;
    // A case that blocks others may have run in several lanes, and one failure must not be outvoted.
    for (const result of lane.value)
      if ((results.get(result.id)?.status ?? "pass") === "pass") results.set(result.id, result);
  }
  return suite.flatMap(({ id }) => results.get(id) ?? []);
}
