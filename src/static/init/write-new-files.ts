import { lstatSync, mkdirSync, rmSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { messageOf, UsageError } from "../../base/errors.ts";
import { replaceFile } from "../../base/files/write-file.ts";
import type { Starter } from "./starters.ts";

/** Writes all of these files or none, and replaces none but `completed`. Returns their paths. */
export function writeNewFiles(folder: string, files: Starter["files"], completed?: string): string[] {
  const written: string[] = [];
  try {
    const fresh = Object.entries(files).filter(([name]) => name !== completed);
    const taken = fresh
      .map(([name]) => name)
      .filter((name) => lstatSync(join(folder, name), { throwIfNoEntry: false }));
    if (taken.length > 0) {
      const why = taken.includes("package.json")
        ? " A package.json is completed only if it installs rolecall and does nothing else."
        : "";
      throw new Error(`it already holds ${taken.join(", ")}.${why} Name another folder.`);
    }
    for (const [name, text] of fresh) {
      const path = join(folder, name);
      mkdirSync(dirname(path), { recursive: true });
      writeFileSync(path, text, { flag: "wx" });
      written.push(path);
    }
    if (completed === undefined) return written;
    const path = join(folder, completed);
    replaceFile(path, String(files[completed]));
    return [...written, path];
  } catch (error) {
    for (const path of written) rmSync(path, { force: true });
    throw new UsageError(`Nothing was written to ${folder}: ${messageOf(error)}`);
  }
}
