import type { Code } from "../../../spec/diagnostics/index.ts";

/** One reason why a host does not load a file. */
export interface Refusal {
  code: Code;
  key?: string;
  cause: string;
  hint?: string;
  /** The host says nothing about it. */
  isSilent?: boolean;
}
