import { createHash } from "node:crypto";
import { appendFileSync, existsSync, mkdirSync, readFileSync } from "node:fs";
import { dirname, resolve } from "node:path";
import { parseObject } from "../../src/base/json.ts";
import { packagePath } from "../../src/package-root.ts";

export const journalFile = packagePath("test/mutation/reports/journal.jsonl");

export const hashOf = (value) =>
  createHash("sha256").update(JSON.stringify(value)).digest("hex").slice(0, 12);

/**
 * What earlier runs learnt of each mutant: the cases that it passed, and the one that caught it.
 * A catch is never taken on trust; that case only runs first.
 */
export class Journal {
  #entries = new Map();

  constructor() {
    mkdirSync(dirname(journalFile), { recursive: true });
    const lines = existsSync(journalFile) ? readFileSync(journalFile, "utf8").split("\n") : [];
    for (const entry of lines.map(parseObject).filter(Boolean)) this.#entries.set(entry.key, entry);
  }

  /** By the text of the mutant's lines, so that an edit elsewhere in the file keeps its entry. */
  entryOf({ fileName, location: { start, end }, replacement }) {
    const lines = readFileSync(resolve(packagePath(), fileName), "utf8").split("\n");
    const file = fileName.split(/[\\/]/).slice(-2);
    const key = hashOf([
      file,
      lines.slice(Math.max(0, start.line - 1), end.line + 2),
      start.column,
      end.column,
      replacement,
    ]);
    return this.#entries.get(key) ?? { key, passed: [] };
  }

  record(entry) {
    this.#entries.set(entry.key, entry);
    appendFileSync(journalFile, `${JSON.stringify(entry)}\n`);
  }
}
