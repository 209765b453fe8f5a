import { createHash, randomUUID } from "node:crypto";
import fs from "node:fs";
import { dirname } from "node:path";
import { codeOf, hasCode } from "./problem.ts";

// Windows has neither flag, and no pipes among its files.
const { O_NOFOLLOW = 0, O_NONBLOCK = 0, O_RDONLY, O_RDWR, O_APPEND, O_CREAT } = fs.constants;
const privateFile = 0o600;

export const newline = 0x0a;

export class NotAFile extends Error {
  constructor(path: string) {
    super(`${path} is a link, pipe, device or folder, not a regular file.`);
  }
}

export class TooLarge extends Error {
  readonly bytes: number;

  constructor(path: string, bytes: number, maxBytes: number) {
    super(`${path} has ${bytes} bytes, and the limit is ${maxBytes}.`);
    this.bytes = bytes;
  }
}

export function sha256(content: string | Buffer): string {
  return createHash("sha256").update(content).digest("hex");
}

export function makeFolder(path: string): void {
  const created = fs.mkdirSync(path, { recursive: true, mode: 0o700 });
  if (!created) return;
  for (let folder = path; folder.startsWith(created); folder = dirname(folder)) syncFolder(dirname(folder));
}

/** Never follows a link at `path`, and never waits on a pipe. */
export function withFile<T>(path: string, use: (fd: number, size: number) => T, flags: number = O_RDONLY): T {
  if (!O_NOFOLLOW) refuseIrregular(path);
  let fd: number;
  try {
    fd = fs.openSync(path, flags | O_NOFOLLOW | O_NONBLOCK, privateFile);
  } catch (error) {
    // Each system has codes of its own for a link, a folder or a socket.
    refuseIrregular(path);
    throw error;
  }
  try {
    const stats = fs.fstatSync(fd);
    if (!stats.isFile()) throw new NotAFile(path);
    return use(fd, stats.size);
  } finally {
    fs.closeSync(fd);
  }
}

function refuseIrregular(path: string): void {
  if (entryAt(path)?.isFile() === false) throw new NotAFile(path);
}

/** What is at `path` itself, and not what a link there leads to. */
export function entryAt(path: string): fs.Stats | undefined {
  return fs.lstatSync(path, { throwIfNoEntry: false });
}

/** Fills `buffer` from `position`, as far as the file goes. */
export function readAt(fd: number, position: number, buffer: Buffer): Buffer {
  let filled = 0;
  for (;;) {
    const count = fs.readSync(fd, buffer, filled, buffer.length - filled, position + filled);
    filled += count;
    if (count === 0) return buffer.subarray(0, filled);
  }
}

/** Undefined where there is no such file. */
export function readBounded(path: string, maxBytes: number): Buffer | undefined {
  try {
    return withFile(path, (fd, size) => {
      if (size > maxBytes) throw new TooLarge(path, size, maxBytes);
      return readAt(fd, 0, Buffer.allocUnsafe(size));
    });
  } catch (error) {
    if (codeOf(error) === "ENOENT") return undefined;
    throw error;
  }
}

/** Ends a line that a dead writer left unfinished, so that it cannot swallow the next. `append` may add more. */
export function endLastLine(path: string, append?: (fd: number) => void): void {
  const end = (fd: number, size: number): void => {
    if (size > 0 && readAt(fd, size - 1, Buffer.alloc(1))[0] !== newline) fs.writeFileSync(fd, "\n");
    append?.(fd);
  };
  withFile(path, end, O_RDWR | O_APPEND | O_CREAT);
}

export function appendLine(path: string, line: string, isDurable: boolean): void {
  endLastLine(path, (fd) => {
    fs.writeFileSync(fd, `${line}\n`);
    if (!isDurable) return;
    fs.fsyncSync(fd);
    syncFolder(dirname(path));
  });
}

/** Writes a file beside `path` for `publish` to move or link there, and leaves nothing else behind. */
export function throughTemporary(
  path: string,
  content: string | Buffer,
  isDurable: boolean,
  publish: (temporary: string) => void,
): void {
  const temporary = `${path}.${process.pid}.${randomUUID()}.tmp`;
  try {
    const fd = fs.openSync(temporary, "wx", privateFile);
    try {
      fs.writeFileSync(fd, content);
      if (isDurable) fs.fsyncSync(fd);
    } finally {
      fs.closeSync(fd);
    }
    publish(temporary);
  } finally {
    discard(temporary);
  }
}

/** A reader sees the old content or the new, even after a power cut. */
export function replaceFile(path: string, content: string | Buffer): void {
  throughTemporary(path, content, true, (temporary) => fs.renameSync(temporary, path));
  syncFolder(dirname(path));
}

/** For litter, which is not worth a failure. */
export function discard(path: string): void {
  try {
    fs.unlinkSync(path);
  } catch {
    // It is gone already, or the next recovery of a lock sweeps it up.
  }
}

function syncFolder(folder: string): void {
  if (process.platform === "win32") return;
  const fd = fs.openSync(folder, O_RDONLY);
  try {
    fs.fsyncSync(fd);
  } catch (error) {
    // Some network file systems cannot sync a folder.
    if (!hasCode(error, "EINVAL", "ENOTSUP")) throw error;
  } finally {
    fs.closeSync(fd);
  }
}
