import { registeredNames } from "../../rig/owned-names.ts";
import type { OperationHandlers } from "../../rig/target.ts";
import { delegate } from "../host/delegate.ts";
import type { Driver } from "../host/driver.ts";
import { listRoles } from "../host/listing.ts";
import { artifactOperations } from "./artifacts/live/operations.ts";
import { launchRole } from "./catalog/launch.ts";
import { offer } from "./delegation/schema-judges.ts";
import { taskOperations } from "./direct-tasks/live/operations.ts";
import { ownOperations } from "./own-cases.ts";

export const liveOperations: OperationHandlers<Driver> = {
  inspect: async (driver) =>
    registeredNames(driver.hostPackage, await (await driver.session()).probe("names", {})),
  list: listRoles,
  requests: async (driver) => (await driver.session()).probe("seenRequests", {}),
  launch: launchRole,
  delegate,
  offer,
  ...taskOperations,
  ...artifactOperations,
  ...ownOperations,
};
