import type { DialectHabits } from "../../../../spec/dialects/parts/conversion.ts";
import type { Reader } from "../../roles/dialects/reader.ts";
import type { Outline } from "../../roles/outline.ts";

/** What a whole run was asked. */
export interface Route {
  /** Absent for Claude Code. */
  source?: Reader;
  target: Reader;
  sourceHabits: DialectHabits;
  targetHabits: DialectHabits;
  /** The user's own replacements, by the name in the source. */
  models: Map<string, string>;
  tools: Map<string, string>;
}

/** One file on its way. */
export interface Conversion extends Route {
  outline: Outline;
  stem: string;
  /** Between two releases of one host, every key keeps its meaning. */
  isSameHost: boolean;
  /** The keys to write. */
  fields: Map<string, FieldValue>;
  lost: string[];
}

/** `written` is an entry to copy as it stands. */
export type FieldValue = string | string[] | { written: string };

/** Why a file is not converted. */
export class Refused extends Error {}
