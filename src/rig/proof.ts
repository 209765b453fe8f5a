// No package is blamed for a step that the rig has not been seen to take on this Pi. A step that succeeds beside any
// package is proof enough, so a plain Pi is started only when one fails that has never succeeded.
import { join } from "node:path";
import { CannotRunError } from "../base/errors.ts";
import type { Pi } from "./find-pi.ts";
import type { PiSession } from "./pi-session.ts";
import type { PiSetup } from "./pi-setup.ts";
import { TargetFailure } from "./target.ts";

const proofs = new WeakMap<Pi, Proof>();

export class Proof {
  /** The steps that have succeeded. */
  readonly shown = new Set<string>();
  /** Rejects if a plain Pi was tried, and failed. */
  trial?: Promise<void>;
  private readonly openPlain: () => Promise<PiSetup>;

  private constructor(openPlain: () => Promise<PiSetup>) {
    this.openPlain = openPlain;
  }

  /** Every set-up of one run has the same `pi`, and so one proof. */
  static of(pi: Pi, openPlain: () => Promise<PiSetup>): Proof {
    const proof = proofs.get(pi) ?? new Proof(openPlain);
    proofs.set(pi, proof);
    return proof;
  }

  /** Settles once the failure of this step can be laid to a package, and rejects if it cannot. */
  async doubt(step: string): Promise<void> {
    if (this.shown.has(step)) return;
    this.trial ??= this.tryPlain();
    await this.trial;
  }

  private async tryPlain(): Promise<void> {
    const setup = await this.openPlain();
    try {
      setup.setPackages([]);
      await takeEachStep(await setup.start(), setup);
    } catch (error) {
      if (!(error instanceof TargetFailure)) throw error;
      const { version, folder } = setup.options.pi;
      const next =
        error.failure === "timeout"
          ? "If this machine is only slow, give a longer --timeout."
          : "Install Pi again, or name another with --pi PATH.";
      throw new CannotRunError(
        `Pi ${version} in ${folder} cannot be driven even without a package, so nothing was judged. ${error.message}\n${next}`,
      );
    } finally {
      await setup.close();
    }
  }
}

async function takeEachStep(session: PiSession, { scratch }: PiSetup): Promise<void> {
  await session.probe("names", {});
  await session.probe("models", {});
  await session.probe("resolve", { source: scratch.packs });
  await session.parent.call("read", { path: join(scratch.root, "package.json") });
  await session.reload();
}
