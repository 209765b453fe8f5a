import type { Code } from "../../../spec/diagnostics/index.ts";
import type { Diagnostic, Severity, TextEdit } from "../../../spec/generated/check-report.ts";

/** Offsets in UTF-16 code units. */
export interface Span {
  start: number;
  end: number;
}

/** A fault as one host sees it. `toDiagnostics` merges those of several hosts. */
export interface Finding extends Span {
  code: Code;
  /** Default: the code's. */
  severity?: Severity;
  /** What is wrong, as a sentence. */
  cause: string;
  /** What the host does about it, to follow "HOST will". */
  effect?: string;
  hint?: string;
  /** NAME@VERSION; absent where the fault is the same on every host. */
  host?: string;
  /** The frontmatter key that the author meant. */
  key?: string;
  /** The host takes the file, and the role will probably not start. */
  stopsRole?: boolean;
  /** Repairs to try, best first. Only one that proves safe becomes the `fix`. */
  repairs?: TextEdit[];
  fix?: TextEdit;
}

export const wholeFile: Span = { start: 0, end: 0 };

/** A finding before it is given a place in a file. */
export type Unplaced = Omit<Finding, keyof Span>;

export interface SeverityCounts {
  errors: number;
  warnings: number;
  infos: number;
}

export function countBySeverity(diagnostics: Diagnostic[]): SeverityCounts {
  const count = (wanted: Severity): number =>
    diagnostics.filter(({ severity }) => severity === wanted).length;
  return { errors: count("error"), warnings: count("warning"), infos: count("info") };
}

/** A filter for a whole run. What could not be checked is said at the first place where it mattered. */
export function eachGapOnce(): (diagnostic: Diagnostic) => boolean {
  const said = new Set<string>();
  return ({ code, message }) => code !== "not-checked" || (!said.has(message) && Boolean(said.add(message)));
}
