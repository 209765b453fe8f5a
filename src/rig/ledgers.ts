import { mkdtempSync, readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { parseObject } from "../base/json.ts";
import type { Heartbeat, ProcessNote } from "./inside/probe-protocol.ts";
import { hasBusyThread, isAlive, killTree } from "./process-tree.ts";
import type { Scratch } from "./scratch.ts";

const ledgers = ["DETACHED", "LACKS", "PROCESSES", "READS", "UNSIMULATED"] as const;

/** A process that has been silent for longer may have ended, and Windows soon gives its id to another. */
const recentMs = 3000;

export interface RunningProcess {
  pid: number;
  startedAt: number;
  isNode: boolean;
  /** Absent for a program that is not Node, or is still starting. */
  heartbeat?: Heartbeat;
}

/** What the preload and the stand-in note down below one Pi, a line at a time. */
export class Ledgers {
  readonly env: NodeJS.ProcessEnv;
  lastExitAt = 0;
  private readonly scratch: Scratch;
  private readonly folder: string;
  private readonly processes = new Map<number, Omit<RunningProcess, "pid"> & { isNews: boolean }>();
  private readonly lastRun = new Map<string, number>();
  private read = { size: 0, lines: 0 };

  constructor(scratch: Scratch, notesReads: boolean) {
    this.scratch = scratch;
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

  /** The first thing that a package needed and this machine lacks, as a sentence with the next step. */
  get lack(): string | undefined {
    return this.lines("LACKS")[0];
  }

  /** Pi, and every process below it that has not ended. */
  running(): RunningProcess[] {
    this.record();
    for (const pid of this.processes.keys()) {
      if (isAlive(pid)) continue;
      this.processes.delete(pid);
      this.lastExitAt = Date.now();
    }
    return [...this.processes].map(([pid, each]) => ({
      ...each,
      pid,
      heartbeat: parseObject(this.lines(`PROCESSES.${pid}`)[0] ?? "") as Heartbeat | undefined,
    }));
  }

  /** A heartbeat speaks only for its main thread, which may be waiting for another, as for a module's loader. */
  get hasThreadAtWork(): boolean {
    return [...this.processes.keys()].some(hasBusyThread);
  }

  /** Puts into the trace what processes have done since the last call. */
  record(): void {
    const size = statSync(join(this.folder, "PROCESSES"), { throwIfNoEntry: false })?.size ?? 0;
    if (size <= this.read.size) return;
    const lines = this.lines("PROCESSES");
    for (const note of lines.slice(this.read.lines).flatMap((line) => parseObject(line) ?? []))
      this.take(note as ProcessNote);
    this.read = { size, lines: lines.length };
  }

  /** Ends the processes that left Pi's group. A negative id notes that one has ended. */
  killDetached(): void {
    if (process.platform === "win32") {
      // It has no groups, and no tree below a process that has ended.
      for (const { pid, isNode, heartbeat } of this.running())
        if (isNode && heartbeat && Date.now() - heartbeat.at < recentMs) killTree(pid);
      return;
    }
    const pids = new Set(this.lines("DETACHED").map(Number));
    for (const pid of pids) if (pid > 1 && !pids.has(-pid)) killTree(pid);
  }

  private take({ at, isNode = false, ...event }: ProcessNote): void {
    const { recorder } = this.scratch;
    const known = this.processes.get(event.pid);
    // Both a Node program and its parent note its start.
    if (event.kind === "started" && known) {
      known.isNode ||= isNode;
      return;
    }
    recorder.add(event, at);
    if (event.kind === "started") {
      // A command that is run again and again is a poll, and no sign that anything is happening.
      const isNews = at - (this.lastRun.get(event.command) ?? 0) > 10_000;
      this.lastRun.set(event.command, at);
      this.processes.set(event.pid, { startedAt: at, isNode, isNews });
    }
    if (event.kind !== "stderr" && this.processes.get(event.pid)?.isNews) recorder.noteSign(at);
    if (event.kind !== "exited") return;
    this.processes.delete(event.pid);
    this.lastExitAt = Math.max(this.lastExitAt, at);
  }

  private lines(name: string): string[] {
    try {
      return readFileSync(join(this.folder, name), "utf8").split("\n").slice(0, -1);
    } catch {
      // Nothing has been noted yet.
      return [];
    }
  }
}
