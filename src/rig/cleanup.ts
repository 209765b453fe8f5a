import { constants } from "node:os";

const signals = ["SIGINT", "SIGTERM", "SIGHUP"] as const;
const pending = new Set<() => void>();

/**
 * Runs `dispose` once: when the returned function is called, or when this process exits or is
 * interrupted. The newest goes first, so that a process ends before its folder is removed.
 */
export function cleanupOnExit(dispose: () => void): () => void {
  function run(): void {
    if (!pending.delete(run)) return;
    try {
      dispose();
    } finally {
      if (pending.size === 0) listen("off");
    }
  }
  if (pending.size === 0) listen("on");
  pending.add(run);
  return run;
}

function listen(method: "on" | "off"): void {
  process[method]("exit", runAll);
  for (const signal of signals) process[method](signal, interrupt);
}

function runAll(): void {
  for (const run of [...pending].reverse()) run();
}

function interrupt(signal: NodeJS.Signals): void {
  process.exit(128 + constants.signals[signal]);
}
