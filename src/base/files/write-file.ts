import fs from "node:fs";
import { basename, dirname, join } from "node:path";

/** A new file appears whole or not at all. Missing folders above it are made. */
export function createFile(path: string, content: string | Buffer, mode?: number): void {
  fs.mkdirSync(dirname(path), { recursive: true });
  writeInOneStep(path, content, { mode }, () => {
    if (fs.lstatSync(path, { throwIfNoEntry: false }))
      throw Object.assign(new Error(`${path} exists already`), { code: "EEXIST" });
  });
}

/** For a scratch file that another process may read at any moment. It need not outlast a power cut. */
export function putScratchFile(path: string, content: string | Buffer): void {
  fs.mkdirSync(dirname(path), { recursive: true });
  writeInOneStep(path, content, { flush: false });
}

/** Throws the reason why `replaceFile` would refuse this file, or would change more than its text. */
export function assertReplaceable(path: string): void {
  const { mode, nlink } = fs.statSync(path);
  // A rename would succeed on a read-only file, against its owner's wish.
  if ((mode & 0o222) === 0) throw new Error("it is read-only");
  if (nlink > 1) throw new Error("it has other hard links, which would keep the old text");
  fs.accessSync(path, fs.constants.W_OK);
}

/** A link stays a link; the owner and permissions stay. With `expected`, a file that holds other text is left alone. */
export function replaceFile(path: string, text: string, expected?: string): void {
  const target = fs.realpathSync(path);
  assertReplaceable(target);
  const { mode, uid, gid } = fs.statSync(target);
  writeInOneStep(target, text, { mode }, (temporary) => {
    const made = fs.statSync(temporary);
    if (made.uid !== uid || made.gid !== gid) fs.chownSync(temporary, uid, gid);
    if (expected !== undefined && fs.readFileSync(target, "utf8") !== expected)
      throw new Error("it changed while it was being checked");
  });
}

// write-file-atomic and atomically ignore a short write, so on a full disk they would put half a file in place of a whole one.
function writeInOneStep(
  path: string,
  content: string | Buffer,
  { mode, flush = true }: { mode?: number; flush?: boolean },
  beforeRename?: (temporary: string) => void,
): void {
  const temporary = join(dirname(path), `.${basename(path).slice(0, 40)}.${process.pid}.tmp`);
  try {
    fs.writeFileSync(temporary, content, { mode, flush });
    // The umask narrows the mode of a new file.
    if (mode !== undefined) fs.chmodSync(temporary, mode);
    beforeRename?.(temporary);
    fs.renameSync(temporary, path);
  } finally {
    fs.rmSync(temporary, { force: true });
  }
}
