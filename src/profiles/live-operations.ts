import type { LiveHost } from "../host/live-host.ts";
import { launchRole } from "../host/roles/launch-role.ts";
import { listRoles } from "../host/roles/list-roles.ts";
import { registeredNames } from "../pi/owned-names.ts";
import type { OperationHandlers } from "../pi/target.ts";
import { artifactOperations } from "./artifacts/live/operations.ts";
import { taskOperations } from "./direct-tasks/live/operations.ts";

export const liveOperations: OperationHandlers<LiveHost> = {
  inspect: async (live) => registeredNames(live.hostPackage, await (await live.session()).probe("names", {})),
  list: listRoles,
  requests: async (live) => (await live.session()).probe("seenRequests", {}),
  launch: launchRole,
  ...taskOperations,
  ...artifactOperations,
};
