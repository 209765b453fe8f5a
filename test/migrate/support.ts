import { readdirSync, readFileSync } from "node:fs";
import { join, relative, sep } from "node:path";
import { expect } from "vitest";
import { migrate } from "../../src/index.ts";
import { validatorOf } from "../support/schemas.ts";

/** The bytes of every file below a folder, one character each. */
export function snapshot(folder) {
  return Object.fromEntries(
    readdirSync(folder, { recursive: true, withFileTypes: true })
      .filter((entry) => entry.isFile())
      .map(({ parentPath, name }) => join(parentPath, name))
      .map((path) => [relative(folder, path).replaceAll(sep, "/"), readFileSync(path, "latin1")]),
  );
}

/** Migrates a folder, and holds each run to the promises: a preview writes nothing, a backup is exact, a second run is idle. */
export async function migrated(cwd, options = {}) {
  const run = (write) => migrate({ path: ".", cwd, home: join(cwd, "no-home"), ...options, write });
  const before = snapshot(cwd);
  const preview = await run(false);
  expect(snapshot(cwd)).toEqual(before);
  const report = await run(true);
  expect(validatorOf("migrate-report")(report)).toBe(true);
  expect(report.changes.map(({ diff }) => diff)).toEqual(preview.changes.map(({ diff }) => diff));
  const files = snapshot(cwd);
  for (const [file, content] of Object.entries(before)) {
    const backup = report.changes.find((change) => change.file === file)?.backup;
    expect(files[backup ?? file], file).toBe(content);
  }
  expect((await run(true)).changes).toEqual([]);
  expect(snapshot(cwd)).toEqual(files);
  const said = (kind) =>
    report.items
      .filter((item) => item.kind === kind)
      .map(({ file, line, message }) => `${file}${line ? `:${line}` : ""} ${message}`);
  const text = (file) => readFileSync(join(cwd, file), "utf8");
  return { report, text, changes: said("change"), decisions: said("decision"), notes: said("note") };
}

export const matching = (...patterns) => patterns.map((pattern) => expect.stringMatching(pattern));
