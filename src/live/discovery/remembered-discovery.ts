// Spares a run the search that an earlier one made on the same files.
import { basename, dirname } from "node:path";
import type { Feature } from "../../../spec/generated/case-file.ts";
import { realPath } from "../../base/files/paths.ts";
import type { Identity } from "../../base/installed/identity.ts";
import type { PiPackage } from "../../base/installed/pi-package.ts";
import { fingerprintOf, type Memory, recall, remember } from "../../base/installed/remembered.ts";
import { isObject } from "../../base/json.ts";
import { paneProblem } from "../../rig/panes.ts";
import type { PiSetup } from "../../rig/pi-setup.ts";
import { NotApplicable } from "../../rig/target.ts";
import { Driver } from "../host/driver.ts";

interface Found {
  /** As JSON, with each part that is a description's own given by its number. */
  host: string;
  notes: string[];
  hasLoaded: boolean;
  /** Each mode and key that was settled, with why the host does not have it. */
  features: [Feature, string | null][];
}

function partsOf(value: unknown): unknown[] {
  return typeof value === "object" && value !== null ? [value, ...Object.values(value).flatMap(partsOf)] : [];
}

export class RememberedDiscovery {
  private readonly setup: PiSetup;
  private readonly hostPackage: PiPackage;
  private readonly memory: Memory;
  /** A report tells where a fact came from by whose object it is, so these must come back as themselves. */
  private readonly described: unknown[];

  constructor(
    setup: PiSetup,
    hostPackage: PiPackage,
    identity: Identity,
    { trace, baseline }: { trace?: string; baseline?: string },
  ) {
    const { pi, timeoutMs } = setup.options;
    const { folder } = hostPackage;
    const [traces, baselineFile] = [trace, baseline].map((path) => path && realPath(path));
    const isOutput = (file: string): boolean =>
      file === baselineFile || (dirname(file) === traces && /^\d{4,6}-.*\.json$/.test(basename(file)));
    this.setup = setup;
    this.hostPackage = hostPackage;
    this.described = partsOf(identity);
    this.memory = {
      kind: "discovery",
      owner: `${folder} on Pi ${pi.version}`,
      // PATH is all that a host gets of the user's environment.
      key: [
        fingerprintOf(folder, isOutput),
        identity,
        pi,
        timeoutMs,
        process.env.PATH,
        paneProblem("tmux"),
        paneProblem("herdr"),
      ],
    };
  }

  forget(): void {
    remember(this.memory, null);
  }

  recall(): Driver | undefined {
    const found = recall<Found | null>(this.memory);
    if (!found) return undefined;
    const host = JSON.parse(found.host, (_key, value) =>
      isObject(value) && typeof value.$part === "number" ? this.described[value.$part] : value,
    );
    return Object.assign(new Driver(this.setup, host, this.hostPackage), {
      notes: new Set(found.notes),
      hasLoaded: found.hasLoaded,
      settled: new Map(
        found.features.map(([feature, why]) => [feature, why === null ? undefined : new NotApplicable(why)]),
      ),
    });
  }

  /** The drivers are copies of one host. Where a trial broke down, another run might find more, so nothing is kept. */
  keep(drivers: Driver[]): void {
    const [{ host, notes, hasLoaded, settled }] = drivers as [Driver];
    if (drivers.some((each) => each.isInDoubt || each.launchProblem || !each.mayLoad)) return;
    const found: Found = {
      host: JSON.stringify(host, (_key, value) =>
        this.described.includes(value) ? { $part: this.described.indexOf(value) } : value,
      ),
      notes: [...notes],
      hasLoaded,
      features: [...settled].map(([feature, why]) => [feature, why?.message ?? null]),
    };
    remember(this.memory, found);
  }
}
