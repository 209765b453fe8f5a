import type { Area, Judges, Steps } from "../case-run.ts";
import { artifactsArea } from "./artifacts/index.ts";
import { combinationsArea } from "./combinations.ts";
import { launchArea } from "./launch.ts";
import { lifecycleArea } from "./lifecycle.ts";
import { packArea } from "./pack/index.ts";
import { rolesArea } from "./roles/index.ts";
import { storageArea } from "./storage/index.ts";
import { tasksArea } from "./tasks/index.ts";

export const areas: Area[] = [
  lifecycleArea,
  rolesArea,
  launchArea,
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
  ...packArea.steps,
  ...combinationsArea.steps,
  ...tasksArea.steps,
  ...artifactsArea.steps,
  ...storageArea.steps,
};

export const judges: Judges = {
  ...lifecycleArea.judges,
  ...rolesArea.judges,
  ...launchArea.judges,
  ...packArea.judges,
  ...combinationsArea.judges,
  ...tasksArea.judges,
  ...artifactsArea.judges,
  ...storageArea.judges,
};
