// Lets rolecall call a host's periodic poll at once, in place of waiting for it.
import { setTimeout as delay } from "node:timers/promises";

type Intervals = Map<unknown, { periodMs: unknown; callback: () => unknown }>;

// A reload runs this module again, in the same process.
const shared = globalThis as typeof globalThis & { rolecallIntervals?: Intervals };

export function noteIntervals(): void {
  if (shared.rolecallIntervals) return;
  const intervals: Intervals = new Map();
  const { setInterval: set, clearInterval: clear } = globalThis;
  Object.assign(shared, {
    rolecallIntervals: intervals,
    setInterval(callback: (...args: unknown[]) => unknown, periodMs?: number, ...args: unknown[]) {
      const handle = set(callback, periodMs, ...args);
      intervals.set(handle, { periodMs, callback: () => callback(...args) });
      return handle;
    },
    clearInterval(handle: NodeJS.Timeout) {
      intervals.delete(handle);
      clear(handle);
    },
  });
}

const pendingWork = (): number =>
  process.getActiveResourcesInfo().filter((kind) => /^(ProcessWrap|FSReq|ConnectWrap)/.test(kind)).length;

/** Calls each interval of this period, and tells how many there were once the work that they began is over. */
export async function runIntervals(period: number): Promise<number> {
  // Bun does not tell when that is, so there the poll must be waited for.
  if (process.versions.bun) return 0;
  const due = [...(shared.rolecallIntervals?.values() ?? [])].filter(({ periodMs }) => periodMs === period);
  const before = pendingWork();
  await Promise.all(due.map(({ callback }) => callback()));
  // A poll often returns no promise, and one process that it runs may be followed by another.
  for (let quiet = 0; quiet < 3; quiet = pendingWork() > before ? 0 : quiet + 1) await delay(5);
  return due.length;
}
