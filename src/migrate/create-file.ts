import { renameSync, rmSync, writeFileSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { isPresent } from "../check/paths.ts";

/** A new file appears whole or not at all. */
export function createFile(path: string, content: string | Buffer, mode?: number): void {
  const temporary = join(dirname(path), `.${basename(path).slice(0, 40)}.${process.pid}.tmp`);
  try {
    writeFileSync(temporary, content, { mode, flush: true });
    if (isPresent(path)) throw Object.assign(new Error(`${path} exists already`), { code: "EEXIST" });
    renameSync(temporary, path);
  } finally {
    rmSync(temporary, { force: true });
  }
}
