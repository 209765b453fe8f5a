import type { CompletionManifest } from "../generated/completion-manifest.ts";

/** A custom entry with its data, or a custom message with its details. */
export interface SessionRecord {
  customType: string;
  data: unknown;
}

/** What delivery needs of the session that owns the children. */
export interface ParentSession {
  readonly id: string;
  /** Oldest first. The list only ever grows. */
  records(): SessionRecord[];
  /** It may throw before or after writing. */
  append(customType: string, data: unknown): void;
  /** No turn is running, and no human input is waiting. */
  isIdle(): boolean;
  /** Starts a turn with this message. It may reach `records` later, or never. */
  send(manifest: CompletionManifest): void;
}
