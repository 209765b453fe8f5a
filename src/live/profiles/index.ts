import { artifactsArea } from "./artifacts/index.ts";
import { storageArea } from "./artifacts/storage/index.ts";
import type { Area, CaseRun, Steps } from "./case-run.ts";
import { rolesArea } from "./catalog/index.ts";
import { launchArea } from "./catalog/launch.ts";
import { combinationsArea } from "./combinations.ts";
import { delegationArea } from "./delegation/index.ts";
import { tasksArea } from "./direct-tasks/index.ts";
import { lifecycleArea } from "./lifecycle.ts";
import { ownCasesArea } from "./own-cases.ts";
import { packArea } from "./role-packs/index.ts";
import type { Judges, Unobserved } from "./seen.ts";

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
  ownCasesArea,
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
  ...ownCasesArea.steps,
};

export const judges: Judges = {
  ...lifecycleArea.judges,
  ...rolesArea.judges,
  ...launchArea.judges,
  ...delegationArea.judges,
  ...combinationsArea.judges,
  ...tasksArea.judges,
  ...artifactsArea.judges,
  ...storageArea.judges,
  ...ownCasesArea.judges,
  pack: (seen, expected) => seen.since().need("inspection", { name: "pack", expected }),
  registrations: (seen, expected) => seen.since().need("inspection", { name: "registrations", expected }),
};

/** Makes an observation that a judge has missed. */
export async function observe(run: CaseRun, { operation, input }: Unobserved): Promise<unknown> {
  if (operation !== "inspection")
    return areas.map(({ observers }) => observers?.[operation]).find(Boolean)?.(run, input);
  const inspect = packArea.inspections[input.name as keyof typeof packArea.inspections];
  return run.record("inspection", input, await inspect(run, input.expected as never));
}
