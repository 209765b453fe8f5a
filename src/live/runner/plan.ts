// What must be known of a host before its cases run, and in which order they share a Pi.
import type { Feature, Step } from "../../../spec/generated/case-file.ts";
import type { Profile } from "../../../spec/generated/test-report.ts";
import { groupBy } from "../../base/group-by.ts";
import { childControls } from "../ranking/controls.ts";
import type { SuiteCase } from "./cases/suite.ts";

export interface Plan {
  /** The cases of a batch run one after another, on one copy of the target. */
  batches: SuiteCase[][];
  /** The modes and keys that the cases use, with those that they need. */
  features: Feature[];
  /** How many of the cases are in a profile that is judged. */
  size: number;
}

const listModes: Feature[] = [
  "stop",
  "wait",
  "write",
  "parallel",
  "chain",
  "concurrent",
  "background",
  "resumed",
];

export function planRun(suite: SuiteCase[], selected: SuiteCase[], profiles: Profile[]): Plan {
  const byId = new Map(suite.map((each) => [each.id, each]));
  const judged = selected.filter(
    ({ requirement, own }) => own === "requirement" || profiles.includes(requirement.profile),
  );
  const due = new Set(judged);
  for (const { needs } of due)
    for (const needed of needs.flatMap((id) => byId.get(id) ?? [])) due.add(needed);

  // The cases of one mode share a Pi, where a host that gets only its first call right is found out.
  const batchOf = ({ given, uses, requirement }: SuiteCase): string =>
    given?.parent ? "own Pi" : (listModes.find((feature) => uses?.includes(feature)) ?? requirement.id);
  const batches = [...groupBy(selected, batchOf).values()].map((batch) =>
    batch.toSorted((left, right) => Number(spendsPi(left)) - Number(spendsPi(right))),
  );
  // A long batch that began last would leave the other copies idle.
  const costOf = (batch: SuiteCase[]): number =>
    batch.filter(({ requirement }) => requirement.profile === "delegation").length;
  return {
    batches: batches.toSorted((left, right) => costOf(right) - costOf(left)),
    features: [...new Set([...due].flatMap((each) => [...(each.uses ?? []), ...mayUse(each.when)]))],
    size: judged.length,
  };
}

/** What its steps use where the host has it, and do without where it has not. */
function mayUse(steps: Step[]): Feature[] {
  return steps.flatMap(({ delegate }): Feature[] => {
    const { meanwhile, schedule, fetches } = delegate ?? {};
    if (meanwhile === "follow-up") return ["write", "resumed"];
    const controls = childControls.filter(
      (control) =>
        schedule?.some((move) => control in move || (control === "wait" && "wakes" in move)) ||
        (fetches && control === "inspect"),
    );
    return schedule ? ["background", ...controls] : [];
  });
}

/** It needs a Pi of its own, or leaves one that no other case can use. */
function spendsPi({ given, when }: SuiteCase): boolean {
  return (
    given?.parent !== undefined ||
    when.some(
      ({ delegate }) =>
        delegate?.meanwhile ||
        delegate?.between ||
        delegate?.afterwards ||
        delegate?.schedule?.some(({ user }) => user),
    )
  );
}
