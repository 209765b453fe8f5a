import { lstatSync, mkdirSync, rmSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { messageOf, UsageError } from "../errors.ts";

/** Writes all of these files or none, and never replaces one. Returns their paths. */
export function writeNewFiles(folder: string, files: Record<string, string>): string[] {
  const written: string[] = [];
  try {
    const taken = Object.keys(files).filter((name) =>
      lstatSync(join(folder, name), { throwIfNoEntry: false }),
    );
    if (taken.length > 0) throw new Error(`it already holds ${taken.join(", ")}. Name another folder.`);
    for (const [name, text] of Object.entries(files)) {
      const path = join(folder, name);
      mkdirSync(dirname(path), { recursive: true });
      writeFileSync(path, text, { flag: "wx" });
      written.push(path);
    }
    return written;
  } catch (error) {
    for (const path of written) rmSync(path, { force: true });
    throw new UsageError(`Nothing was written to ${folder}: ${messageOf(error)}`);
  }
}
