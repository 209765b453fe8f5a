// Whether anything is under way below Pi that could still bring a child, an answer or a message.
import { quietAfter, type Wait } from "../../spec/deadlines.ts";
import type { PendingTimer } from "./inside/probe-protocol.ts";
import type { RunningProcess } from "./ledgers.ts";

/** Two heartbeats, so that work which one process hands to another is never missed between them. */
const restMs = 45;

/** A poll that is slower than this keeps house, and brings nothing that is not owed. */
const slowPollMs = 5000;

export interface Moment {
  now: number;
  /** When the experiment's latest act began. Older timers and programs have nothing to do with it. */
  since: number;
  lastSignAt: number;
  /** Whoever waited for that process goes on, even if it was only a poll. */
  lastExitAt?: number;
  processes: Omit<RunningProcess, "pid">[];
}

export function isQuiet({ now, since, lastSignAt, lastExitAt = 0, processes }: Moment, wait: Wait): boolean {
  const { timerMs, pollMs } = quietAfter[wait];
  const nodes = processes.filter(({ isNode }) => isNode);
  const beats = nodes.flatMap(({ heartbeat }) => heartbeat ?? []);
  if (beats.length < nodes.length) return false;
  // The latest time of which every process has spoken.
  const known = Math.min(now, ...beats.map(({ at }) => at));

  function countsUntil({ ms, setAt, repeats }: PendingTimer): number {
    if (!repeats) return ms <= timerMs && setAt >= since ? setAt + ms : 0;
    const isOfThisAct = setAt >= since && ms <= timerMs;
    const isAwaited = wait === "owed" || (["expected", "afterStop"].includes(wait) && ms <= slowPollMs);
    if (isOfThisAct || isAwaited) return pollMs && lastSignAt + Math.max(pollMs, ms + 250);
    return ms <= pollMs ? lastSignAt + pollMs : 0;
  }
  // What another program is doing cannot be seen, unless it is only the shell around a Node program.
  const others = processes.filter(
    ({ isNode, startedAt }) =>
      !isNode && startedAt >= since && !nodes.some((node) => node.startedAt >= startedAt),
  );
  const busyUntil = [
    lastSignAt,
    lastExitAt,
    ...beats.flatMap(({ workedAt, timers }) => [workedAt, ...timers.map(countsUntil)]),
    ...others.map(({ startedAt }) => startedAt + Math.max(timerMs, quietAfter.possible.timerMs)),
  ];
  return busyUntil.every((time) => time + restMs <= known);
}
