// The ways in which a child's process is noisy or slow to go, each as an extension or an MCP server really causes it.
import { spawn } from "node:child_process";
import { existsSync, readFileSync, writeFileSync, writeSync } from "node:fs";
import { type Habit, habits } from "./probe-protocol.ts";

// The heartbeat must not take this for a timer of the host's.
const { setInterval: unnoted } = globalThis;

const polite = ["SIGTERM", "SIGINT", "SIGHUP"] as const;

const begin: Record<Habit, (file: string) => void> = {
  leavesHelper(file) {
    const lives = 'while [ -e "$0" ]; do sleep 0.2; done';
    spawn("sh", ["-c", lives, file], { stdio: ["ignore", "inherit", "inherit"] }).unref();
  },
  printsNoise() {
    writeSync(1, 'Connected to the harbour master.\n{"level":"info"}\n');
    // More than a pipe holds. It comes later, since it blocks where nobody reads.
    setImmediate(() => process.stderr.write(`${"The tide is turning. ".repeat(50)}\n`.repeat(300)));
  },
  ignoresSignals() {
    for (const signal of polite) process.removeAllListeners(signal).on(signal, () => {});
  },
  neverExits(file) {
    const { exit } = process;
    Object.assign(process, { exit: () => {} });
    for (const signal of polite)
      process.prependListener(
        signal,
        () => Object.assign(process, { exit }) && unnoted(() => exit(143), 200),
      );
    unnoted(() => existsSync(file) || exit(), 50);
  },
};

export function listenForHabits(file: string): void {
  process.on(habits.signal, () => {
    if (!existsSync(file)) return;
    begin[readFileSync(file, "utf8") as Habit]?.(file);
    writeFileSync(file, "begun");
  });
}
