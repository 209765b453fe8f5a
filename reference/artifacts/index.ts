// The public entry of the `artifacts` profile.
export type { CompletionEvent } from "../generated/completion-event.ts";
export { validateAcceptedEvent } from "../generated/validators/accepted-event.ts";
export { type ArtifactEvent, type OnChange, toEvent } from "./event.ts";
export { readAt, withFile } from "./files.ts";
export { type JsonObject, parseObject } from "./json.ts";
export { LineReader, type LineVisitor } from "./lines.ts";
export { withLock } from "./lock.ts";
export { codeOf } from "./problem.ts";
export { snapshotFaults } from "./select-output.ts";
export { hasLinkedSnapshots, readVerified, snapshotPath } from "./snapshot.ts";
