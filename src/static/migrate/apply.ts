import { readFileSync, rmSync, statSync } from "node:fs";
import { withLock } from "../../../reference/artifacts/index.ts";
import { backupSuffix } from "../../../spec/upgrades.ts";
import { isPresent } from "../../base/files/paths.ts";
import { assertReplaceable, createFile, replaceFile } from "../../base/files/write-file.ts";
import type { Rewrite } from "./plan.ts";

/**
 * Returns the backup's path. The backup is whole before the file is touched, and the file is replaced in one
 * step, so at any moment it holds the old text or the new.
 */
export function applyRewrite(path: string, { before, after, mode, lock }: Rewrite): string | undefined {
  if (before === undefined) {
    createFile(path, after, mode);
    return undefined;
  }
  const replace = (): string => {
    assertReplaceable(path);
    const { backup, isNew } = backUp(path);
    try {
      replaceFile(path, after, before);
    } catch (error) {
      if (isNew) rmSync(backup, { force: true });
      throw error;
    }
    return backup;
  };
  return lock ? withLock(lock, replace) : replace();
}

/** An earlier backup is never replaced. One with the same bytes, left by an interrupted run, serves again. */
function backUp(path: string): { backup: string; isNew: boolean } {
  const bytes = readFileSync(path);
  for (let count = 1; ; count++) {
    const backup = `${path}${backupSuffix}${count > 1 ? `-${count}` : ""}`;
    if (!isPresent(backup)) {
      createFile(backup, bytes, statSync(path).mode);
      return { backup, isNew: true };
    }
    if (statSync(backup, { throwIfNoEntry: false })?.isFile() && readFileSync(backup).equals(bytes))
      return { backup, isNew: false };
  }
}
