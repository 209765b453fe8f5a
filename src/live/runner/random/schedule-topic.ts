// Random orders of launches, controls, children's turns and the user's acts. They are judged by invariants alone.
import fc from "fast-check";
import type { ChildAct, Move } from "../../../../spec/generated/case-file.ts";
import type { Scenario } from "../../profiles/case-run.ts";
import { childControls } from "../../ranking/controls.ts";
import { type Topic, topic } from "./topic.ts";

const maxTasks = 8;

const look: ChildAct = { calls: { tool: "ls", arguments: {} } };
const endings = {
  answers: { says: "{answer}" },
  fails: { says: "{answer}", fails: true },
  dies: { killed: true, fails: true },
} as const satisfies Record<string, ChildAct>;

const weighted = <Value>(...choices: [weight: number, value: Value][]): fc.Arbitrary<Value> =>
  fc.oneof(...choices.map(([weight, value]) => ({ weight, arbitrary: fc.constant(value) })));

const act = weighted(
  [6, "ends"],
  [2, "ends-at-once"],
  [3, "stop"],
  [2, "launches"],
  [2, "idles"],
  [1, "wait"],
  [1, "inspect"],
  [1, "write"],
  [1, "user"],
) as fc.Arbitrary<
  "ends" | "ends-at-once" | "launches" | "idles" | "user" | "stop" | "wait" | "inspect" | "write"
>;

// Hosts commonly run four or five children at once, so most schedules begin with more.
const plans = fc.record({
  first: weighted([1, 1], [2, 2], [1, 3], [2, 5], [4, 6]),
  endings: fc.array(weighted<keyof typeof endings>([4, "answers"], [2, "fails"], [1, "dies"]), {
    maxLength: maxTasks,
    size: "max",
  }),
  acts: fc.array(fc.tuple(act, fc.nat(maxTasks - 1)), { maxLength: 8, size: "max" }),
});

type Plan = typeof plans extends fc.Arbitrary<infer Value> ? Value : never;

function scenarioOf({ first, endings: chosen, acts }: Plan): Scenario {
  let launched = first;
  const moves = acts.flatMap(([name, number]): Move[] => {
    // Small numbers come most often, and the latest tasks are those in a queue.
    const place = launched - 1 - (number % launched);
    if (name === "launches") return launched < maxTasks ? [{ launches: [launched++] }] : [];
    if (name === "idles") return [{ idles: true }];
    if (name === "user") return [{ user: (["abort", "reload", "new-session"] as const)[number % 3] }];
    if (name === "ends") return [{ cues: place }];
    return name === "ends-at-once" ? [{ cues: place, atOnce: true }] : [{ [name]: place }];
  });
  // Only a child that would ask its model again can be seen to run on.
  const mayBeStopped = (place: number): boolean => moves.some(({ stop }) => stop === place);
  const jobs = Array.from({ length: launched }, (_, place) => {
    const child = [...(mayBeStopped(place) ? [look] : []), endings[chosen[place] ?? "answers"]];
    return { role: "reader", ...(child[0] !== endings.answers && { child }) };
  });
  const schedule = [{ launches: [...Array(first).keys()] }, ...moves];
  return {
    given: { roles: [{ name: "reader", tools: ["ls"] }] },
    when: [{ delegate: { jobs, schedule, fetches: true } }],
    then: { inAnyOrder: true },
  };
}

export const scheduleTopic: Topic = topic(
  {
    id: "delegation/any-order/random-orders",
    needs: "delegation/answer-arrives/plain",
    live: { features: ["background", ...childControls], maxShrinkingRuns: 25 },
  },
  plans,
  async (plan) => scenarioOf(plan),
);
