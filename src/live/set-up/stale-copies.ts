import { lstatSync, readlinkSync, rmSync } from "node:fs";
import { hostname } from "node:os";
import { dirname, join } from "node:path";
import { codeOf } from "../../base/errors.ts";
import { namesIn, peekJson } from "../../base/files/paths.ts";
import type { PiSetup } from "../../rig/pi-setup.ts";
import { giveOwnCaches } from "./compiled-code.ts";

const ownerFile = "rolecall-copy.json";

/** Call it before Pi first starts in a scratch folder that is to hold a user's files, so that none outlasts the run. */
export function claimForCopy(setup: PiSetup, warmFrom?: PiSetup): void {
  const { scratch } = setup;
  const owner = { folder: scratch.root, machine: machine(), pid: process.pid };
  scratch.write(join(scratch.root, ownerFile), JSON.stringify(owner), "kept");
  giveOwnCaches(setup, warmFrom);
  const parent = dirname(scratch.root);
  for (const name of namesIn(parent).filter((each) => each.startsWith("rolecall-"))) {
    try {
      if (isStale(join(parent, name))) rmSync(join(parent, name), { recursive: true, force: true });
    } catch {
      // Another run is removing it.
    }
  }
}

/** A copy that was made in this very place, by this user and a process of this machine that has ended. */
function isStale(folder: string): boolean {
  const stats = lstatSync(folder);
  const owner = peekJson(join(folder, ownerFile));
  if (!stats.isDirectory() || stats.uid !== (process.getuid?.() ?? stats.uid)) return false;
  if (owner?.folder !== folder || owner.machine !== machine() || typeof owner.pid !== "number") return false;
  try {
    return !process.kill(owner.pid, 0);
  } catch (error) {
    return codeOf(error) === "ESRCH";
  }
}

/** Containers can share a temporary folder and a name, and not their process ids. */
function machine(): string {
  try {
    return `${hostname()} ${readlinkSync("/proc/self/ns/pid")}`;
  } catch {
    return hostname();
  }
}
