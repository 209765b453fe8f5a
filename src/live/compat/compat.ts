import { type CompatReport, compatReportTables } from "../../../spec/generated/compat-report.ts";
import { countBySeverity } from "../../base/diagnostics/finding.ts";
import { resolvePlaces } from "../../base/files/paths.ts";
import { findPi, type Pi, untestedPiNotes } from "../../rig/find-pi.ts";
import { PiSetup } from "../../rig/pi-setup.ts";
import { defaultTargetOptions } from "../../rig/target.ts";
import { diagnostic } from "../set-up/member.ts";
import { examine, type UserFolders } from "./examine.ts";

export interface CompatOptions {
  /** Packages that only the parent loads, as with Pi's `-e`. */
  parentOnly?: string[];
  /** Check the user's settings too. That is the default where no package is named, or a folder is. */
  withSettings?: boolean;
  agentDir?: string;
  cwd?: string;
  /** Overrides what Pi has saved about trusting the project. */
  trustProject?: boolean;
  /** A `pi` executable. */
  pi?: string;
  timeoutMs?: number;
}

/** Loads packages together in real Pi, in both orders, and reports what goes wrong. This runs their code. */
export async function compat(locations: string[], options: CompatOptions = {}): Promise<CompatReport> {
  const pi = findPi(options.pi);
  const readsSettings =
    options.withSettings ?? (locations.length === 0 || Boolean(options.agentDir ?? options.cwd));
  const folders = readsSettings ? resolvePlaces(options) : undefined;
  return compatIn(pi, locations, options, { settings: folders, hostFiles: folders });
}

/** The same, for a caller that has found Pi and chosen the folders. */
export async function compatIn(
  pi: Pi,
  locations: string[],
  options: CompatOptions,
  userFolders: UserFolders,
): Promise<CompatReport> {
  const setup = await PiSetup.create({
    pi,
    keepScratch: false,
    timeoutMs: options.timeoutMs ?? defaultTargetOptions.timeoutMs,
  });
  try {
    const { packages, diagnostics } = await examine(setup, locations, options, userFolders);
    const sorted = [
      ...untestedPiNotes(pi).map((note) => diagnostic("info", "pi-untested", [], note)),
      ...diagnostics,
    ].sort((left, right) => left.owners.join().localeCompare(right.owners.join()));
    return {
      version: compatReportTables.constants.version,
      versions: { node: pi.node.version, pi: pi.version },
      packages,
      diagnostics: sorted,
      summary: { packages: packages.length, ...countBySeverity(sorted) },
    };
  } finally {
    await setup.close();
  }
}
