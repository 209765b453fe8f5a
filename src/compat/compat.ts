import { rmSync } from "node:fs";
import { join } from "node:path";
import {
  type CheckedPackage,
  type CompatDiagnostic,
  type CompatReport,
  compatReportTables,
} from "../../spec/generated/compat-report.ts";
import { type Places, resolvePlaces } from "../check/paths.ts";
import { countBySeverity } from "../check/summary.ts";
import { CannotRunError } from "../errors.ts";
import { mapStrings } from "../json.ts";
import { findPi, type Pi } from "../targets/live/find-pi.ts";
import { PiSetup } from "../targets/live/pi-setup.ts";
import { defaultTargetOptions, TargetFailure } from "../targets/target.ts";
import { surveyBothOrders } from "./both-orders.ts";
import { childScopeDiagnostics } from "./child-scope.ts";
import { copyFile, withRealPaths } from "./host-files.ts";
import { withKnownCombinations } from "./known-combinations.ts";
import { type Member, openMember } from "./member.ts";
import { type Keyed, lateToolDiagnostics } from "./name-diagnostics.ts";
import { peerDiagnostics, peerSupport } from "./peer-support.ts";
import { refusedFiles } from "./refused-files.ts";
import { diagnosticsWithoutHost } from "./role-diagnostics.ts";
import { excuseUncopiedFile } from "./uncopied-files.ts";
import { type Configured, nothingConfigured, readConfigured } from "./user-settings.ts";

export interface CompatOptions {
  /** Packages that only the parent loads, as with Pi's `-e`. */
  parentOnly?: string[];
  /** Check the user's settings too. That is the default where no package is named, or a folder is. */
  withSettings?: boolean;
  agentDir?: string;
  cwd?: string;
  /** Overrides what Pi has saved about trusting the project. */
  trustProject?: boolean;
  /** Where the hosts' own files are, for a check that leaves the settings out. */
  hostFilesFrom?: Places;
  /** A `pi` executable. */
  pi?: string | Pi;
  timeoutMs?: number;
}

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

async function configuredIn(
  setup: PiSetup,
  folders: Places,
  trustProject: boolean | undefined,
): Promise<Configured> {
  const trust = join(setup.scratch.agentDir, "trust.json");
  rmSync(trust, { force: true });
  copyFile(join(folders.agentDir, "trust.json"), trust, setup.scratch);
  setup.setPackages([]);
  const bare = setup.spawn();
  try {
    return await readConfigured(await bare.ready(), folders, trustProject);
  } catch (error) {
    throw error instanceof TargetFailure ? new CannotRunError(error.message) : error;
  } finally {
    await bare.process.stop();
  }
}

async function examine(
  setup: PiSetup,
  locations: string[],
  options: CompatOptions,
  folders: Places | undefined,
): Promise<Pick<CompatReport, "packages" | "diagnostics">> {
  const configured =
    folders && !options.hostFilesFrom
      ? await configuredIn(setup, folders, options.trustProject)
      : nothingConfigured;
  const found: Keyed[] = [...configured.diagnostics];
  const members = [
    ...(options.parentOnly ?? []).flatMap((location) => openMember(location, "parent-only", found)),
    ...configured.members,
    ...locations.flatMap((location) => openMember(location, "given", found)),
  ].filter((member, index, all) => all.findIndex(({ folder }) => folder === member.folder) === index);
  found.push(...refusedFiles(members, configured, options.hostFilesFrom ? undefined : folders));
  const surveyed = await surveyBothOrders(setup, members, configured, folders);
  const orders = surveyed.flatMap(({ loaded, survey }) => (survey ? [{ loaded, survey }] : []));
  found.push(...surveyed.flatMap(({ diagnostics }) => diagnostics));
  found.push(
    ...lateToolDiagnostics(orders.map(({ loaded, survey }) => ({ loaded, toolOwners: survey.toolOwners }))),
  );
  const loaded = members.filter((member) => orders.some((order) => order.loaded.includes(member)));
  const packRoles = orders[0]?.survey.packRoles ?? [];
  const takesPacks = ({ host }: Member): boolean => host?.profiles.includes("role-packs") === true;
  const withHost = orders.find((order) => order.loaded.some(takesPacks));
  const host = withHost?.loaded.find(takesPacks);
  if (withHost && host && withHost.survey.packRoles.length > 0) {
    const configuredWith = (agentDir: string): Promise<Configured> =>
      configuredIn(setup, { ...resolvePlaces(options), agentDir }, options.trustProject);
    found.push(
      ...(await childScopeDiagnostics(setup, { ...withHost, host, configured, folders, configuredWith })),
    );
  } else if (!members.some(takesPacks)) {
    found.push(
      ...diagnosticsWithoutHost(
        packRoles,
        loaded.filter((member) => member.host),
      ),
    );
  }

  const packages = members.map((member): CheckedPackage => {
    const { name, version, folder, origin } = member;
    const peers = peerSupport(member, members, setup.options.pi.version);
    found.push(
      ...peerDiagnostics(
        member,
        peers,
        members,
        packRoles.some(({ owner }) => owner === member),
      ),
    );
    const roles = new Set(
      orders
        .flatMap((order) => order.survey.listed)
        .filter(({ pack }) => pack === name)
        .map((role) => role.name),
    );
    return {
      name,
      version,
      folder,
      origin,
      loads: loaded.includes(member) ? "yes" : "no",
      roles: [...roles],
      peers,
    };
  });
  return {
    packages,
    diagnostics: await withKnownCombinations(distinct(found), {
      members,
      hasPack: packRoles.length > 0,
      folders,
    }),
  };
}

/** A fault that shows in both orders is reported once, as the first order has it. */
function distinct(diagnostics: Keyed[]): CompatDiagnostic[] {
  const byKey = new Map<string, CompatDiagnostic>();
  for (const { key, ...found } of diagnostics) {
    const identity = JSON.stringify([found.code, found.owners, key ?? found.message]);
    if (!byKey.has(identity)) byKey.set(identity, found);
  }
  return [...byKey.values()];
}
