import { type CompatReport, compatReportTables } from "../../spec/generated/compat-report.ts";
import { countBySeverity } from "../check/summary.ts";
import { resolvePlaces } from "../files/paths.ts";
import { mapStrings } from "../json.ts";
import { findPi } from "../targets/live/pi/find-pi.ts";
import { PiSetup } from "../targets/live/pi/pi-setup.ts";
import { defaultTargetOptions } from "../targets/target.ts";
import { examine } from "./examine.ts";
import { withRealPaths } from "./host-files.ts";
import type { CompatOptions } from "./options.ts";
import { excuseUncopiedFile } from "./uncopied-files.ts";

/** Loads packages together in real Pi, in both orders, and reports what goes wrong. This runs their code. */
export async function compat(locations: string[], options: CompatOptions = {}): Promise<CompatReport> {
  const pi = typeof options.pi === "object" ? options.pi : findPi(options.pi);
  const setup = await PiSetup.create({
    pi,
    keepScratch: false,
    timeoutMs: options.timeoutMs ?? defaultTargetOptions.timeoutMs,
  });
  const folders =
    (options.withSettings ?? (locations.length === 0 || Boolean(options.agentDir ?? options.cwd)))
      ? resolvePlaces(options)
      : options.hostFilesFrom;
  try {
    const { packages, diagnostics } = await examine(setup, locations, options, folders);
    const fair = diagnostics.map((found) =>
      folders ? excuseUncopiedFile(found, setup.scratch, folders) : found,
    );
    const sorted = mapStrings(fair, (text) => withRealPaths(text, setup.scratch, folders)).sort(
      (left, right) => left.owners.join().localeCompare(right.owners.join()),
    );
    return {
      version: compatReportTables.constants.version,
      versions: { node: process.versions.node, pi: pi.version },
      packages,
      diagnostics: sorted,
      summary: { packages: packages.length, ...countBySeverity(sorted) },
    };
  } finally {
    await setup.close();
  }
}
