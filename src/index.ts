export type { HostDescription } from "../spec/generated/host-description.ts";
export { CannotRunError, UsageError } from "./errors.ts";
