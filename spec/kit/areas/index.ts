import type { TProperties } from "typebox";
import { type Area, allOptional } from "./area.ts";
import { artifactsArea } from "./artifacts/index.ts";
import { combinationsArea } from "./combinations.ts";
import { delegationArea } from "./delegation.ts";
import { launchArea } from "./launch.ts";
import { lifecycleArea } from "./lifecycle.ts";
import { ownTestsArea } from "./own-tests.ts";
import { packArea } from "./pack.ts";
import { rolesArea } from "./roles.ts";
import { storageArea } from "./storage.ts";
import { tasksArea } from "./tasks/index.ts";

const areas: Area[] = [
  lifecycleArea,
  rolesArea,
  launchArea,
  delegationArea,
  packArea,
  combinationsArea,
  tasksArea,
  artifactsArea,
  storageArea,
  ownTestsArea,
];

/** The keys that all areas add to one part of the language, each optional. */
export function keysOf(part: keyof Area): TProperties {
  const entries = areas.flatMap((area) => Object.entries(area[part] ?? {}));
  const repeated = entries.find(([key], index) => entries.findIndex(([other]) => other === key) !== index);
  if (repeated) throw new Error(`Two areas define ${part}.${repeated[0]}.`);
  return allOptional(Object.fromEntries(entries));
}
