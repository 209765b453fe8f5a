import { readFileSync } from "node:fs";

export function isAlive(pid: number): boolean {
  try {
    process.kill(pid, 0);
  } catch (error) {
    return (error as NodeJS.ErrnoException).code === "EPERM";
  }
  return !isZombie(pid);
}

// In a container whose first process reaps nothing, a dead orphan keeps its id for ever.
function isZombie(pid: number): boolean {
  try {
    return readFileSync(`/proc/${pid}/status`).includes("\nState:\tZ");
  } catch {
    return false;
  }
}
