import { isAbsolute, join } from "node:path";
import { LineReader } from "../../../../reference/artifacts/index.ts";
import { artifactFiles, outcomes } from "../../../../spec/profiles/artifacts/protocol.ts";
import { isPresent } from "../../../base/files/paths.ts";
import { isObject, parseSavedObject } from "../../../base/json.ts";
import { isV1 } from "../../check/artifacts/bad-row.ts";
import type { Plan } from "../plan.ts";

export interface OldRows {
  count: number;
  total: number;
  firstLine?: number;
  /** The last row that ends a turn. */
  lastResult?: { outcome: string; ts: unknown; offset: number };
}

/** Reads a log of any size. A missing one has no rows. */
export function oldRowsIn(log: string): OldRows {
  const rows: OldRows = { count: 0, total: 0 };
  const reader = new LineReader(log);
  const visitor = {
    line(text: string, offset: number): void {
      rows.total++;
      const row = parseSavedObject(text);
      if (!row || !isV1(row)) return;
      rows.count++;
      rows.firstLine ??= rows.total;
      const outcome = outcomes.find((each) => each === row.type);
      if (outcome)
        rows.lastResult = { outcome: row.status === "error" ? row.status : outcome, ts: row.ts, offset };
    },
    tooLarge(): void {
      rows.total++;
    },
  };
  while (reader.next(visitor));
  return rows;
}

/** A sentence on where a subagent's latest answer is. */
export function answerPlace(folder: string, plan: Plan): string {
  const path = join(folder, artifactFiles.staging);
  return isPresent(path)
    ? `The latest answer is in ${plan.shown(path)}.`
    : `The file for its latest answer, ${plan.shown(path)}, is missing.`;
}

/** The artifact folder that an entry of a state file names. */
export function folderOf(entry: unknown): string | undefined {
  const folder = isObject(entry) ? entry.artifactDir : undefined;
  // Resolving a network path would reach for the network.
  return typeof folder === "string" && isAbsolute(folder) && !/^[\\/]{2}/.test(folder) ? folder : undefined;
}
