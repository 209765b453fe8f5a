import type { OperationHandlers } from "../../target.ts";
import type { LiveHost } from "../live-host.ts";

export const taskOperations: OperationHandlers<LiveHost> = {};
