import type { Machine } from "../../direct-tasks/machine.ts";
import { isAlive } from "../../direct-tasks/processes.ts";

export const thisMachine: Machine = {
  pid: process.pid,
  isAlive,
  setTimer(onTime, ms) {
    // A late refresh revives a timer that has fired, and that must not keep Pi from exiting.
    const timer = setTimeout(onTime, ms).unref();
    return { refresh: () => timer.refresh(), cancel: () => clearTimeout(timer) };
  },
};
