import { type CompatReport, compatReportTables } from "../../spec/generated/compat-report.ts";
import { countBySeverity } from "../diagnostics/summary.ts";
import { resolvePlaces } from "../files/paths.ts";
import { mapStrings } from "../json.ts";
import { findPi, type Pi } from "../pi/find-pi.ts";
import { PiSetup } from "../pi/pi-setup.ts";
import { defaultTargetOptions } from "../pi/target.ts";
import { examine, type UserFolders } from "./examine.ts";
import { withRealPaths } from "./host-files.ts";
import type { CompatOptions } from "./options.ts";
import { excuseUncopiedFile } from "./uncopied-files.ts";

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
  const folders = userFolders.hostFiles;
  try {
    const { packages, diagnostics } = await examine(setup, locations, options, userFolders);
    const fair = diagnostics.map((found) =>
      folders ? excuseUncopiedFile(found, setup.scratch, folders) : found,
    );
    const sorted = mapStrings(fair, (text) => withRealPaths(text, setup.scratch, folders)).sort(
      (left, right) => left.owners.join().localeCompare(right.owners.join()),
    );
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
