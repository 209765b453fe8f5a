// Each Node process below rolecall says, in a file of its own, whether it is at rest and which timers it has.
import { openSync, writeSync } from "node:fs";
import timers from "node:timers";
import timerPromises from "node:timers/promises";
import { isatty } from "node:tty";
import { quietAfter } from "../../../spec/deadlines.ts";
import type { Heartbeat, PendingTimer } from "./probe-protocol.ts";

const beatMs = 20;
const maxTimers = 100;
const hasTerminal = isatty(0);
const busyShare = 0.3;

/** Tells whether the process has been at work since the last beat. */
type Watch = () => boolean;

function watchEventLoop(): Watch {
  let used = performance.eventLoopUtilization();
  return () => {
    const before = used;
    used = performance.eventLoopUtilization();
    const hasRequests = process.getActiveResourcesInfo().some((kind) => /Req|ConnectWrap/.test(kind));
    return hasRequests || performance.eventLoopUtilization(used, before).utilization > busyShare;
  };
}

/** On a busy machine, a process that is at work may get little time. Its beat then comes late. */
function watchLateness(): Watch {
  let at = 0;
  return () => {
    const before = at;
    at = performance.now();
    return at - before > 2 * beatMs;
  };
}

function watchAllThreads(): Watch {
  // Windows counts time in ticks of 16 ms.
  const beats = process.platform === "linux" ? 1 : 5;
  const samples: { at: number; usedMs: number }[] = [];
  return () => {
    const { user, system } = process.cpuUsage();
    const latest = { at: performance.now(), usedMs: (user + system) / 1000 };
    const oldest = samples.push(latest) > beats ? samples.shift() : undefined;
    return !oldest || latest.usedMs - oldest.usedMs > busyShare * (latest.at - oldest.at);
  };
}

/** `callerOf` names the place that is setting a timer, unless that is Pi's or Node's own. */
export function startHeartbeat(file: string, callerOf: () => string | undefined): void {
  const pending = new Map<object, PendingTimer>();
  const lastSet = new Map<string, number>();
  const descriptor = openSync(file, "w");
  let workedAt = Date.now();
  // Bun tells nothing of its event loop, and only Linux shows a thread at work from outside.
  const watches = process.versions.bun
    ? [watchAllThreads(), watchLateness()]
    : [watchEventLoop(), ...(process.platform === "linux" ? [] : [watchAllThreads()])];

  function note(handle: object, delay: unknown, isInterval: boolean): void {
    const ms = Number(delay) || 0;
    const caller = ms <= quietAfter.owed.timerMs && callerOf();
    // In a terminal, Pi waits a moment for the terminal's answers before it takes up its task.
    if (!caller && !(hasTerminal && ms <= quietAfter.refused.timerMs)) return;
    const [setAt, key] = [Date.now(), `${caller} ${ms}`];
    // A loop that sleeps is a poll too.
    const repeats = isInterval || setAt - (lastSet.get(key) ?? 0) < 2 * ms + 1000;
    if (lastSet.size > 10 * maxTimers) lastSet.clear();
    lastSet.set(key, setAt);
    if (caller || !repeats) pending.set(handle, { ms, setAt, repeats });
    if (!caller || !("refresh" in handle) || typeof handle.refresh !== "function") return;
    // To refresh a timer is to set it again, as an idle limit does at each sign of life.
    const value = new Proxy(handle.refresh, {
      apply(refresh, self, args) {
        pending.set(handle, { ms, setAt: Date.now(), repeats: true });
        return Reflect.apply(refresh, self, args);
      },
    });
    Object.defineProperty(handle, "refresh", { value, configurable: true, writable: true });
  }

  timers
    .setInterval(() => {
      if (watches.map((watch) => watch()).includes(true)) workedAt = Date.now();
      for (const handle of pending.keys())
        if ("_destroyed" in handle && handle._destroyed) pending.delete(handle);
      const beat: Heartbeat = { at: Date.now(), workedAt, timers: [...pending.values()].slice(-maxTimers) };
      try {
        writeSync(descriptor, `${JSON.stringify(beat)}\n`, 0);
      } catch {
        // The disk is full, which rolecall reports itself.
      }
    }, beatMs)
    .unref();

  for (const name of ["setTimeout", "setInterval"] as const) {
    const noting = new Proxy(timers[name], {
      apply(set, self, args) {
        const handle = Reflect.apply(set, self, args);
        note(handle, args[1], name === "setInterval");
        return handle;
      },
    });
    for (const owner of [timers, globalThis]) Object.assign(owner, { [name]: noting });
  }
  timerPromises.setTimeout = new Proxy(timerPromises.setTimeout, {
    apply(sleep, self, args) {
      const handle = {};
      note(handle, args[0], false);
      return Reflect.apply(sleep, self, args).finally(() => pending.delete(handle));
    },
  });
}
