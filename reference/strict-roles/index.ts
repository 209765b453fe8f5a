// The public entry of the `strict-roles` profile.
export { directConfigTables } from "../generated/direct-config.ts";
export { directConfig26Tables } from "../generated/direct-config-26.ts";
export { validateDirectConfig26 } from "../generated/validators/direct-config-26.ts";
export { configProblems, contractConfigRules } from "./config-problems.ts";
export { pathOf, valueAt } from "./input-problem.ts";
