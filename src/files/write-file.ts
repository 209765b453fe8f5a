import fs from "node:fs";
import { basename, dirname, join } from "node:path";

/** A new file appears whole or not at all. Missing folders above it are made. */
export function createFile(path: string, content: string | Buffer, mode?: number): void {
  fs.mkdirSync(dirname(path), { recursive: true });
  writeInOneStep(path, content, mode, () => {
    if (fs.lstatSync(path, { throwIfNoEntry: false }))
      throw Object.assign(new Error(`${path} exists already`), { code: "EEXIST" });
  });
}

/** A link stays a link, and the permissions stay. With `expected`, a file that holds other text is left alone. */
export function replaceFile(path: string, text: string, expected?: string): void {
  const target = fs.realpathSync(path);
  const { mode } = fs.statSync(target);
  // A rename would succeed on a read-only file, against its owner's wish.
  if ((mode & 0o222) === 0) throw new Error("it is read-only");
  fs.accessSync(target, fs.constants.W_OK);
  writeInOneStep(target, text, mode, () => {
    if (expected !== undefined && fs.readFileSync(target, "utf8") !== expected)
      throw new Error("it changed while it was being checked");
  });
}

// write-file-atomic ignores a short write, so on a full disk it would put half a file in place of a whole one.
function writeInOneStep(
  path: string,
  content: string | Buffer,
  mode: number | undefined,
  lastCheck: () => void,
): void {
  const temporary = join(dirname(path), `.${basename(path).slice(0, 40)}.${process.pid}.tmp`);
  try {
    fs.writeFileSync(temporary, content, { mode, flush: true });
    // The umask narrows the mode of a new file.
    if (mode !== undefined) fs.chmodSync(temporary, mode);
    lastCheck();
    fs.renameSync(temporary, path);
  } finally {
    fs.rmSync(temporary, { force: true });
  }
}
