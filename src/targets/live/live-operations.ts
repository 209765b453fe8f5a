import type { OperationHandlers } from "../target.ts";
import { artifactOperations } from "./artifacts/operations.ts";
import type { LiveHost } from "./live-host.ts";
import { registeredNames } from "./owned-names.ts";
import { launchRole } from "./roles/launch-role.ts";
import { listRoles } from "./roles/list-roles.ts";
import { taskOperations } from "./tasks/operations.ts";

export const liveOperations: OperationHandlers<LiveHost> = {
  inspect: async (live) => registeredNames(live.hostPackage, await (await live.session()).probe("names", {})),
  list: listRoles,
  requests: async (live) => (await live.session()).probe("seenRequests", {}),
  launch: launchRole,
  ...taskOperations,
  ...artifactOperations,
};
