import { existsSync, readFileSync } from "node:fs";
import { resolve } from "node:path";
import { packagePath } from "../../src/package-root.ts";

export const incrementalFile = packagePath("test/mutation/reports/incremental.json");

/**
 * Gives the cases that a mutant has already survived, where its file is unchanged.
 * Stryker alone would run them all again as soon as one new case reaches it.
 */
export function survivedCases() {
  const { files = {}, testFiles = {} } = existsSync(incrementalFile)
    ? JSON.parse(readFileSync(incrementalFile, "utf8"))
    : {};
  const names = new Map(Object.values(testFiles).flatMap(({ tests }) => tests.map(({ id, name }) => [id, name])));
  // A report counts lines and columns from 1, and a running mutant from 0.
  const keyOf = (file, { location: { start, end }, replacement }, from) =>
    [resolve(packagePath(), file), ...[start, end].flatMap(({ line, column }) => [line - from, column - from]), replacement].join();

  const survived = new Map();
  for (const [file, { source, mutants }] of Object.entries(files)) {
    if (!existsSync(packagePath(file)) || readFileSync(packagePath(file), "utf8") !== source) continue;
    for (const mutant of mutants.filter(({ status }) => status === "Survived")) {
      const cases = mutant.static ? names.values() : mutant.coveredBy.map((id) => names.get(id));
      survived.set(keyOf(file, mutant, 1), new Set(cases));
    }
  }
  return (mutant) => survived.get(keyOf(mutant.fileName, mutant, 0)) ?? new Set();
}
