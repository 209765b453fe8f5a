import { createHash, randomUUID } from "node:crypto";
import {
  existsSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  realpathSync,
  renameSync,
  rmSync,
  statSync,
  writeFileSync,
} from "node:fs";
import { uptime } from "node:os";
import { dirname, join } from "node:path";
import { type DirectCheckoutClaim, directCheckoutClaimTables } from "../generated/direct-checkout-claim.ts";
import { validateDirectCheckoutClaim } from "../generated/validators/direct-checkout-claim.ts";
import type { Machine } from "./machine.ts";
import { hostFolder } from "./routes.ts";

export interface Reservation {
  /** Keeps the checkout held while this worker lives, even if the parent does not. */
  extendTo(pid: number): void;
  release(): void;
}

/**
 * The right to write in one checkout, shared by every Pi of this user. A claim lapses when its
 * processes are gone. Lock libraries let it lapse by age, which proves nothing about a worker.
 */
export class Checkout {
  /** The real Git top level, or else the real folder. */
  readonly key: string;
  private readonly folder: string;
  private readonly machine: Machine;

  constructor(agentDir: string, cwd: string, machine: Machine) {
    this.machine = machine;
    const real = realpathSync.native(cwd);
    this.key = gitTopLevel(real) ?? real;
    this.folder = join(
      hostFolder(agentDir),
      "checkouts",
      createHash("sha256").update(this.key).digest("hex"),
    );
  }

  /** Why nobody else may write now, if that is so. */
  conflict(ownFile?: string): string | undefined {
    const files = existsSync(this.folder) ? readdirSync(this.folder) : [];
    for (const file of files.map((name) => join(this.folder, name))) {
      const claim = file.endsWith(".json") && file !== ownFile ? liveClaim(file, this.machine) : undefined;
      if (!claim) continue;
      const advice = claim.pids.includes(this.machine.pid)
        ? "or cancel it from /subagent"
        : `which another Pi started (process ${claim.pids.join(", ")}; claim ${file})`;
      return `Checkout ${this.key} has an admitted direct writer (${claim.holder}); retry after it stops, ${advice}.`;
    }
    return undefined;
  }

  /** Fails at once if it is held. Each side claims before it looks, so two can both lose but never both win. */
  reserve(holder: string): Reservation {
    const file = join(this.folder, `${randomUUID()}.json`);
    const write = (...workers: number[]): void => {
      const pids = [this.machine.pid, ...workers];
      const claim: DirectCheckoutClaim = { ...directCheckoutClaimTables.constants, holder, pids };
      mkdirSync(this.folder, { recursive: true });
      writeFileSync(`${file}.new`, JSON.stringify(claim));
      renameSync(`${file}.new`, file);
    };
    const release = (): void => rmSync(file, { force: true });
    write();
    const conflict = this.conflict(file);
    if (conflict) {
      release();
      throw new Error(conflict);
    }
    return { extendTo: write, release };
  }
}

function gitTopLevel(folder: string): string | undefined {
  if (existsSync(join(folder, ".git"))) return folder;
  return dirname(folder) === folder ? undefined : gitTopLevel(dirname(folder));
}

/** Removes the claim if it has lapsed. */
function liveClaim(file: string, { isAlive }: Machine): DirectCheckoutClaim | undefined {
  let claim: unknown;
  try {
    // After a reboot, its process ids belong to other programs.
    const isSinceBoot = statSync(file).mtimeMs > Date.now() - uptime() * 1000;
    claim = isSinceBoot ? JSON.parse(readFileSync(file, "utf8")) : undefined;
  } catch (error) {
    const isGoneOrTorn = error instanceof SyntaxError || (error as NodeJS.ErrnoException).code === "ENOENT";
    if (!isGoneOrTorn) throw error;
  }
  if (claim !== undefined && !validateDirectCheckoutClaim(claim))
    throw new Error(`${file} is a claim of another version of this host. Delete it once that Pi has ended.`);
  if (claim?.pids.some(isAlive)) return claim;
  rmSync(file, { force: true });
  return undefined;
}
