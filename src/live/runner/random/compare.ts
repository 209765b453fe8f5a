import fc from "fast-check";
import type { Target } from "../../../rig/target.ts";
import type { Scenario } from "../../profiles/case-run.ts";
import type { Outcome } from "../../profiles/judge-trace.ts";
import { runScenario } from "../run-scenario.ts";
import { ReferenceRun, type Topic } from "./topic.ts";

const maxShrinkingRuns = 300;

export interface Comparison {
  outcome: Outcome;
  /** The smallest input found on which the target differs. */
  difference?: Scenario;
}

/** Compares a target with the reference on `count` inputs, and shrinks the first difference. */
export async function compare(
  { scripts, live }: Topic,
  target: Target,
  reference: Target,
  { count, seed }: { count: number; seed: number },
): Promise<Comparison> {
  let found: Comparison | undefined;
  let undecided: Outcome | undefined;
  let afterOthers: Outcome | undefined;
  let broken: { error: unknown } | undefined;
  let shrinkingRuns = 0;

  const agrees = fc.asyncProperty(scripts, async (script) => {
    // Each run of a target that hangs costs a whole deadline.
    const isSpent =
      found &&
      (found.outcome.cause === "timeout" || ++shrinkingRuns > (live?.maxShrinkingRuns ?? maxShrinkingRuns));
    if (isSpent || broken) return true;
    const scenario = await script((given) => ReferenceRun.begin(reference, given)).catch((error) => {
      broken = { error };
    });
    if (!scenario) return true;
    // A host keeps state, and the saved case must fail without what earlier inputs have left.
    if (live && found) await target.stop();
    let { outcome } = await runScenario(target, scenario);
    if (live && !found && outcome.status === "fail") {
      afterOthers ??= { ...outcome, needsWarmPi: true };
      await target.stop();
      ({ outcome } = await runScenario(target, scenario));
    }
    if (outcome.status !== "fail") {
      if (outcome.status !== "pass" && undecided?.status !== "error") undecided = outcome;
      return true;
    }
    // A smaller input that fails in another way shows another fault.
    if (found && found.outcome.cause !== outcome.cause) return true;
    found = { outcome, difference: scenario };
    return false;
  });
  await fc.check(agrees, { numRuns: count, seed });
  if (broken) throw broken.error;
  return found ?? { outcome: afterOthers ?? undecided ?? { status: "pass", message: "" } };
}
