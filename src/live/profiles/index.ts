import { artifactsArea } from "./artifacts/index.ts";
import { storageArea } from "./artifacts/storage/index.ts";
import type { Area, CaseRun, Inspections, Steps } from "./case-run.ts";
import { rolesArea } from "./catalog/index.ts";
import { launchArea } from "./catalog/launch.ts";
import { combinationsArea } from "./combinations.ts";
import { delegationArea } from "./delegation/index.ts";
import { tasksArea } from "./direct-tasks/index.ts";
import { lifecycleArea } from "./lifecycle.ts";
import { packArea } from "./role-packs/index.ts";
import type { ExpectationName, Judges, Seen, Unobserved } from "./seen.ts";

export const areas: Area[] = [
  lifecycleArea,
  rolesArea,
  launchArea,
  delegationArea,
  packArea,
  combinationsArea,
  tasksArea,
  artifactsArea,
  storageArea,
];

// Spelt out so that a step or expectation that the spec defines and no area implements does not compile.
export const steps: Steps = {
  ...lifecycleArea.steps,
  ...rolesArea.steps,
  ...launchArea.steps,
  ...delegationArea.steps,
  ...packArea.steps,
  ...combinationsArea.steps,
  ...tasksArea.steps,
  ...artifactsArea.steps,
  ...storageArea.steps,
};

const inspections = {
  ...lifecycleArea.inspections,
  ...packArea.inspections,
  ...tasksArea.inspections,
  ...artifactsArea.inspections,
  ...storageArea.inspections,
};

type Inspected = keyof typeof inspections;

const inspected = Object.fromEntries(
  Object.keys(inspections).map((name): [string, Judges[ExpectationName]] => [
    name,
    (seen: Seen, expected: unknown) => seen.since().need("inspection", { name, expected }),
  ]),
) as Pick<Judges, Inspected>;

export const judges: Judges = {
  ...lifecycleArea.judges,
  ...rolesArea.judges,
  ...launchArea.judges,
  ...delegationArea.judges,
  ...combinationsArea.judges,
  ...inspected,
};

/** Makes an observation that a judge has missed. */
export async function observe(run: CaseRun, { operation, input }: Unobserved): Promise<unknown> {
  if (operation !== "inspection")
    return areas.map(({ observers }) => observers?.[operation]).find(Boolean)?.(run, input);
  const inspect: Inspections[Inspected] = inspections[input.name as Inspected];
  return run.record("inspection", input, await inspect(run, input.expected as never));
}
