import { existsSync, mkdtempSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { isAlive, killTree } from "./process-tree.ts";
import type { Scratch } from "./scratch.ts";

const ledgers = ["DETACHED", "PROCESSES", "READS", "UNSIMULATED"] as const;

/** What the preload and the stand-in note down below one Pi, a line at a time. */
export class Ledgers {
  readonly env: NodeJS.ProcessEnv;
  private readonly folder: string;

  constructor(scratch: Scratch, notesReads: boolean) {
    this.folder = mkdtempSync(join(scratch.root, "ledgers-"));
    const kept = ledgers.filter((name) => notesReads || name !== "READS");
    this.env = {
      ...Object.fromEntries(kept.map((name) => [`ROLECALL_${name}`, join(this.folder, name)])),
      ROLECALL_SCRATCH: scratch.root,
    };
  }

  /** The paths that Pi's packages looked for, each with the function used, such as `readdir`. */
  get reads(): { by: string; path: string }[] {
    return [...new Set(this.lines("READS"))].map((line) => {
      const [by = "", path = ""] = line.split(/ (.*)/);
      return { by, path };
    });
  }

  /** The commands that the stand-in was asked for and does not simulate. */
  get unsimulated(): string[] {
    return this.lines("UNSIMULATED");
  }

  /** Returns a test of whether any process that starts from now on is running. */
  watchProcesses(): () => boolean {
    const known = this.lines("PROCESSES");
    return () => unended(this.lines("PROCESSES")).some((pid) => !known.includes(`${pid}`) && isAlive(pid));
  }

  /** Ends the processes that left Pi's group. */
  killDetached(): void {
    unended(this.lines("DETACHED")).forEach(killTree);
  }

  private lines(name: (typeof ledgers)[number]): string[] {
    const file = join(this.folder, name);
    return existsSync(file) ? readFileSync(file, "utf8").split("\n").slice(0, -1) : [];
  }
}

/** A negative id notes that the process has ended. */
function unended(lines: string[]): number[] {
  const pids = new Set(lines.map(Number));
  return [...pids].filter((pid) => pid > 1 && !pids.has(-pid));
}
