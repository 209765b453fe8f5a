// The public entry of the `direct-tasks` profile.
export { directRequestTables } from "../generated/direct-request.ts";
export { directRequest26Tables } from "../generated/direct-request-26.ts";
export { directRequest27LaterTables } from "../generated/direct-request-27-later.ts";
export { validateDirectRequest26 } from "../generated/validators/direct-request-26.ts";
export { validateDirectRequest27Later } from "../generated/validators/direct-request-27-later.ts";
export { contractRequestRules, type RequestRules, requestProblems } from "./request-problems.ts";
