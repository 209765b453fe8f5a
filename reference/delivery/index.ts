// The public entry of the `delivery` profile.
export { validateConsumptionReceipt } from "../generated/validators/consumption-receipt.ts";
export { validateStateEntry } from "../generated/validators/state-entry.ts";
export { type Entry, normaliseState, type State, type StateFault } from "./state.ts";
export { type Refusal, StateStore } from "./state-store.ts";
