import { randomInt } from "node:crypto";
import type { Timer } from "../direct-tasks/machine.ts";
import { isAlive } from "../direct-tasks/processes.ts";

/** Processes that end, and time that passes, only when a case says so. */
export class SimulatedMachine {
  private readonly processes = new Map<number, boolean>();
  private readonly dueTimes = new Map<() => void, number>();
  private now = 0;
  // Above every real id, and unlike those of an adapter that ran before a restart.
  private lastPid = randomInt(2 ** 23, 2 ** 30);

  startProcess(): number {
    this.processes.set(++this.lastPid, true);
    return this.lastPid;
  }

  endProcess(pid: number): void {
    this.processes.set(pid, false);
  }

  readonly isAlive = (pid: number): boolean => this.processes.get(pid) ?? isAlive(pid);

  readonly setTimer = (onTime: () => void, ms: number): Timer => {
    this.dueTimes.set(onTime, this.now + ms);
    return {
      refresh: () => this.dueTimes.has(onTime) && this.dueTimes.set(onTime, this.now + ms),
      cancel: () => this.dueTimes.delete(onTime),
    };
  };

  passTime(ms: number): void {
    this.now += ms;
    for (const [onTime, due] of this.dueTimes) {
      if (due > this.now) continue;
      this.dueTimes.delete(onTime);
      onTime();
    }
  }
}
