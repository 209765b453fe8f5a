import { randomUUID } from "node:crypto";
import fs from "node:fs";
import { dirname, join } from "node:path";
import { lockTimes } from "../../spec/profiles/artifacts/protocol.ts";
import { isAlive } from "../direct-tasks/processes.ts";
import { discard, entryAt, NotAFile, readBounded, TooLarge, throughTemporary } from "./files.ts";
import { parseObject } from "./json.ts";
import { codeOf, hasCode, Problem } from "./problem.ts";

const maxLockBytes = 1024;
const retryMs = 5;
const sleeper = new Int32Array(new SharedArrayBuffer(4));

/** Tokens of locks that this process failed to remove. Its pid is alive, so nobody else can tell. */
const unreleased = new Set<unknown>();

/** Runs `work` while holding the file `path`, which names this process. A living owner never loses its lock. */
export function withLock<T>(path: string, work: () => T, timeoutMs: number = lockTimes.timeoutMs): T {
  const token = randomUUID();
  const deadline = performance.now() + timeoutMs;
  while (!tryCreate(path, JSON.stringify({ pid: process.pid, token }))) {
    const remainingMs = deadline - performance.now();
    if (isAbandoned(path)) reclaim(path, remainingMs);
    else if (remainingMs > 0) Atomics.wait(sleeper, 0, 0, retryMs * (0.5 + Math.random()));
    else throw new Problem("lock-timeout", `timed out acquiring the lock ${path}: another process holds it.`);
  }
  try {
    return work();
  } finally {
    try {
      fs.unlinkSync(path);
    } catch {
      unreleased.add(token);
    }
  }
}

// A link appears with its content, so a kill cannot leave a lock that names no owner.
function tryCreate(path: string, owner: string): boolean {
  try {
    throughTemporary(path, owner, false, (temporary) => {
      try {
        fs.linkSync(temporary, path);
      } catch (error) {
        const hasNoLinks = hasCode(error, "EPERM", "ENOTSUP", "ENOSYS");
        if (!hasNoLinks) throw error;
        fs.copyFileSync(temporary, path, fs.constants.COPYFILE_EXCL);
      }
    });
    return true;
  } catch (error) {
    if (codeOf(error) === "EEXIST") return false;
    throw error;
  }
}

function isAbandoned(path: string): boolean {
  const content = contentOf(path);
  const stats = entryAt(path);
  if (!stats) return false;
  const { pid, token } = (parseObject(content) ?? {}) as { pid: number; token: unknown };
  if (!Number.isInteger(pid) || pid <= 0) return Date.now() - stats.mtimeMs > lockTimes.staleMs;
  // The owner may have let go and ended since it was read, and the lock may be another's by now.
  return (unreleased.has(token) || !isAlive(pid)) && contentOf(path) === content;
}

/** Empty for a lock that is gone, or is no small regular file. */
function contentOf(path: string): string {
  try {
    return readBounded(path, maxLockBytes)?.toString() ?? "";
  } catch (error) {
    if (error instanceof NotAFile || error instanceof TooLarge) return "";
    throw error;
  }
}

// Under a lock of its own, or two waiters could both judge it dead and one remove the other's new lock.
function reclaim(path: string, timeoutMs: number): void {
  const remove = (): void => {
    if (isAbandoned(path)) fs.rmSync(path, { recursive: true, force: true });
  };
  withLock(`${path}.recovery`, remove, timeoutMs);
  for (const name of fs.readdirSync(dirname(path))) {
    const pid = /\.(\d+)\.[0-9a-f-]{36}\.tmp$/.exec(name)?.[1];
    if (pid && !isAlive(Number(pid))) discard(join(dirname(path), name));
  }
}
