import { spawnSync } from "node:child_process";
import { readdirSync, readFileSync } from "node:fs";
import { basename } from "node:path";

/** A negative id asks about that process's group. */
export function isAlive(pid: number): boolean {
  try {
    // In a container, a process that has ended may wait for ever to be reaped.
    return process.kill(pid, 0) && !/\) Z /.test(procFile(String(pid), "stat"));
  } catch {
    return false;
  }
}

/** Whether a thread other than the main one runs, or waits for a core or the disk. Only Linux tells. */
export function hasBusyThread(pid: number): boolean {
  try {
    const threads = readdirSync(`/proc/${pid}/task`).filter((id) => id !== String(pid));
    return threads.some((id) => /\) [RD] /.test(procFile(`${pid}/task/${id}`, "stat")));
  } catch {
    return false;
  }
}

export interface GroupMember {
  pid: number;
  name: string;
  argv: string[];
}

/** The living processes of a group, on a system that has groups. */
export function membersOf(group: number): GroupMember[] {
  if (process.platform === "linux")
    return readdirSync("/proc").flatMap((pid) => {
      const [, name, its] =
        /\((.*)\) [^Z] \d+ (\d+)/s.exec(/^\d+$/.test(pid) ? procFile(pid, "stat") : "") ?? [];
      if (!name || Number(its) !== group) return [];
      const argv = Buffer.from(procFile(pid, "cmdline"), "latin1").toString().replace(/\0+$/, "").split("\0");
      return [{ pid: Number(pid), name, argv }];
    });
  const { stdout } = spawnSync("ps", ["-Aww", "-o", "pid=,pgid=,stat=,args="], { encoding: "utf8" });
  return (stdout ?? "").split("\n").flatMap((line) => {
    const [pid, its, state = "", ...argv] = line.trim().split(/\s+/);
    const isMember = Number(its) === group && !state.startsWith("Z");
    return isMember ? [{ pid: Number(pid), name: basename(argv[0] ?? ""), argv }] : [];
  });
}

/** Kills a process that was started detached, with everything in its group. */
export function killTree(pid: number): void {
  if (process.platform === "win32") {
    const options = { stdio: "ignore", windowsHide: true, timeout: 10_000 } as const;
    // It may be absent, or forbidden by a policy.
    if (spawnSync("taskkill", ["/pid", String(pid), "/t", "/f"], options).status !== 0)
      sendSignal(pid, "SIGKILL");
    return;
  }
  sendSignal(-pid, "SIGKILL");
}

export function sendSignal(pid: number, signal: NodeJS.Signals): void {
  try {
    process.kill(pid, signal);
  } catch {
    // It has ended already.
  }
}

/** A child in a sandbox has ids of its own, and the one that it reports is another process's here. */
export const isBelowRig = (pid: number): boolean =>
  process.platform !== "linux" || procFile(String(pid), "environ").includes("ROLECALL_SCRATCH=");

/**
 * Kills the processes that have inherited a variable, given as NAME=VALUE, whose value is unique. It finds
 * them in any language, in a session of their own, and after their parent has ended. Windows shows no environments.
 */
export function killMarked(mark: string): void {
  for (const pid of marked(mark)) sendSignal(pid, "SIGKILL");
}

function marked(mark: string): number[] {
  if (process.platform === "darwin") {
    const listing = spawnSync("ps", ["-xEww", "-o", "pid=,command="], {
      encoding: "utf8",
      maxBuffer: 2 ** 28,
    });
    const lines = listing.stdout?.split("\n") ?? [];
    return lines.filter((line) => line.includes(mark)).map((line) => Number.parseInt(line, 10));
  }
  if (process.platform !== "linux") return [];
  // Only a process that is younger than this one can have the mark, so no other's environment is read.
  const startOf = (pid: string): number => Number(procFile(pid, "stat").split(") ").at(-1)?.split(" ")[19]);
  const ownStart = startOf("self");
  return readdirSync("/proc")
    .filter((pid) => /^\d+$/.test(pid) && startOf(pid) >= ownStart && procFile(pid, "environ").includes(mark))
    .map(Number);
}

/** Empty for a process that has ended, or is another user's. */
function procFile(pid: string, name: string): string {
  try {
    return readFileSync(`/proc/${pid}/${name}`, "latin1");
  } catch {
    return "";
  }
}
