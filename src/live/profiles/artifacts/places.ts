import { join, posix } from "node:path";
import type { ArtifactPlaces } from "../../../../spec/generated/operations.ts";
import { mapStrings } from "../../../base/json.ts";

// Above the largest id that Linux or macOS gives out, and far above those in use on Windows.
export const deadPid = 2 ** 22 + 1;

export function withPids<T>(value: T): T {
  return mapStrings(value, (text) =>
    text.replaceAll("{live pid}", String(process.pid)).replaceAll("{dead pid}", String(deadPid)),
  );
}

/** The file that a case means by `path`. */
export function placeOf({ receiptLedger, stateFile }: ArtifactPlaces, folder: string, path: string): string {
  const named = { ledger: receiptLedger, state: stateFile, lock: stateFile.replace(/\.json$/, ".lock") };
  const [, name, rest = ""] = /^(?:\{(ledger|state|lock)\})?(.*)$/.exec(path) ?? [];
  return name ? named[name as keyof typeof named] + rest : below(folder, rest);
}

/** In a trace, a path that starts with a placeholder has slashes on every system. */
export const below = (folder: string, ...steps: string[]): string =>
  (folder.startsWith("{") ? posix.join : join)(folder, ...steps);
