import { closeSync, ftruncateSync, mkdtempSync, openSync, rmSync, writeSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";

/** A file that stays open, for readers that take only a path. */
export function scratchFile(name) {
  const folder = mkdtempSync(join(tmpdir(), "fuzz-"));
  const path = join(folder, name);
  const fd = openSync(path, "w");
  return {
    folder,
    path,
    /** `bytes` has one character for each byte. */
    hold(bytes) {
      writeSync(fd, bytes, 0, "latin1");
      ftruncateSync(fd, bytes.length);
    },
    close() {
      closeSync(fd);
      rmSync(folder, { recursive: true });
    },
  };
}
