import { join } from "node:path";
import { mapStrings } from "../../../base/json.ts";
import type { Subagent, Subagents } from "./subagents.ts";

// Above the largest id that Linux or macOS gives out, and far above those in use on Windows.
export const deadPid = 2 ** 22 + 1;

export function withPids<T>(value: T): T {
  return mapStrings(value, (text) =>
    text.replaceAll("{live pid}", String(process.pid)).replaceAll("{dead pid}", String(deadPid)),
  );
}

/** The file that a case means by `path`. */
export function placeOf(subagents: Subagents, path: string, { folder }: Subagent = subagents.get()): string {
  const { receiptLedger, stateFile } = subagents.places;
  const named = { ledger: receiptLedger, state: stateFile, lock: stateFile.replace(/\.json$/, ".lock") };
  const [, name, rest = ""] = /^(?:\{(ledger|state|lock)\})?(.*)$/.exec(withPids(path)) ?? [];
  return name ? named[name as keyof typeof named] + rest : join(folder, rest);
}
