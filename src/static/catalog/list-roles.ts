import { join } from "node:path";
import type { RoleLocation } from "../../../spec/generated/host-description.ts";
import type { Diagnostic, RolesReport } from "../../../spec/generated/roles-report.ts";
import { chosenHost, type HostChoice, namedHost } from "../../base/descriptions/named-host.ts";
import { type Host, packageNameOf } from "../../base/descriptions/resolve-host.ts";
import { countBySeverity, eachGapOnce, wholeFile } from "../../base/diagnostics/finding.ts";
import { loadSettings, withSeverities } from "../../base/diagnostics/project-settings.ts";
import { disk, type Files } from "../../base/diagnostics/source.ts";
import { toDiagnostics } from "../../base/diagnostics/to-diagnostics.ts";
import { UsageError } from "../../base/errors.ts";
import {
  isFolder,
  isPresent,
  type Places,
  peekJson,
  resolvePlaces,
  resolveTyped,
} from "../../base/files/paths.ts";
import { groupBy } from "../../base/group-by.ts";
import { hostOfPackage } from "../../base/installed/host-of-package.ts";
import {
  listedPackages,
  packageSources,
  piSettingsFiles,
  settingsPackages,
} from "../../base/installed/pi-settings.ts";
import { inProject } from "../../base/installed/set-up.ts";
import { Surroundings } from "../../base/installed/surroundings.ts";
import { listed } from "../../base/phrases.ts";
import { noRolesFinding } from "../packs/checks/pack-without-roles.ts";
import { readPack, rolePathsFor } from "../packs/find-pack.ts";
import { atKey, type Manifest, readManifest } from "../packs/read-manifest.ts";
import { type Reader, readerOf } from "../roles/dialects/reader.ts";
import { splitLocation } from "../roles/locations.ts";
import { Catalog } from "./catalog.ts";
import { type HostSettings, hostSettings } from "./host-settings/host-settings.ts";

export interface ListRolesOptions extends Partial<Places> {
  host: HostChoice;
  /** Folders of role packs, in the order of Pi's settings. */
  packs?: string[];
}

/** The catalog as the host will resolve it. Paths in the report are absolute. */
export function listRoles(options: ListRolesOptions): Promise<RolesReport> {
  return listRolesIn(disk, options);
}

export async function listRolesIn(files: Files, options: ListRolesOptions): Promise<RolesReport> {
  const host = namedHost(options.host);
  const places = resolvePlaces(options);
  const packs = [...new Set(options.packs?.map((folder) => resolveTyped(".", folder, places.home)))];
  const missing = [places.cwd, ...(options.agentDir ? [places.agentDir] : []), ...packs].find(
    (folder) => !isFolder(folder),
  );
  if (missing) throw new UsageError(`${missing} is not a folder.`);
  return catalogReport(files, host, places, packs);
}

export async function catalogReport(...args: Parameters<typeof layeredCatalog>): Promise<RolesReport> {
  return (await layeredCatalog(...args)).report;
}

/** Also returns the folders of each layer, weakest first. */
export async function layeredCatalog(
  files: Files,
  host: Host,
  places: Places,
  packs: string[],
): Promise<{ report: RolesReport; layers: string[][] }> {
  const reader = readerOf(host);
  const settings = await loadSettings(places.cwd);
  const own = await hostSettings(reader, places, files);
  const catalog = new Catalog(reader, settings, files, own.isExcluded, new Surroundings(inProject(places)));
  const found = [...new Set(own.packages)].filter(
    (folder) => !packs.includes(folder) && declaresRoles(folder, reader),
  );
  const offered = [...packs, ...found].map((folder) => {
    const manifest = readManifest(folder, [reader]);
    const { roots, diagnostics } = offerOf(folder, manifest, reader);
    // What is wrong with somebody else's package matters here only if it costs the roles.
    return { roots, diagnostics: packs.includes(folder) || manifest.isLostOn(reader) ? diagnostics : [] };
  });
  const packRoots = offered.flatMap(({ roots }) => roots);
  catalog.addLayer("pack", packRoots);
  const searched = searchedFolders(reader, places, own);
  for (const { layer, path } of searched) catalog.addLayer(layer, isFolder(path) ? [path] : []);

  const { roles, diagnostics: ofSettings } = own.apply(catalog.roles());
  const ofPacks = offered.flatMap(({ diagnostics }) => diagnostics);
  const setUp = { ...places, cwd: own.project ?? places.cwd };
  const unread = own.packages
    ? absentPackages(setUp)
    : packs.length === 0
      ? unreadPackages(reader, setUp)
      : [];
  const diagnostics = withSeverities(
    [...ofSettings, ...unread, ...ofPacks, ...catalog.diagnostics()],
    settings,
  )
    .filter(({ file }) => !settings.isIgnored(file))
    .filter(eachGapOnce());
  const layers = [packRoots, ...searched.map(({ path }) => [path])];
  const report: RolesReport = {
    version: 2,
    host: chosenHost(reader.host),
    folders: layers.flat(),
    roles,
    diagnostics,
    summary: countBySeverity(diagnostics),
  };
  return { report, layers };
}

function offerOf(
  folder: string,
  { json, faults, isLostOn }: Manifest,
  reader: Reader,
): { roots: string[]; diagnostics: Diagnostic[] } {
  const file = join(folder, "package.json");
  const roots = isLostOn(reader) ? [] : rolePathsFor(readPack(folder), reader);
  if (isPresent(file) && faults.length > 0)
    return { roots, diagnostics: toDiagnostics(faults, file, json.text) };
  const idle = roots.length > 0 ? [] : [{ ...noRolesFinding(reader), ...wholeFile }];
  return { roots, diagnostics: toDiagnostics(idle, file, "") };
}

function declaresRoles(folder: string, { packs }: Reader): boolean {
  const manifest = peekJson(join(folder, "package.json")) ?? {};
  return packs?.manifestKeys?.some((key) => atKey(manifest, key) !== undefined) ?? false;
}

function searchedFolders(
  reader: Reader,
  places: Places,
  { project, extraFolders, isExcluded }: HostSettings,
): RoleLocation[] {
  const bases = { ...places, cwd: project };
  const folders = reader.host.locations.flatMap(({ layer, path }, index, all) => {
    const { base, tail } = splitLocation(path);
    const folder = bases[base];
    const extra = all[index - 1]?.layer === layer ? [] : extraFolders.filter((each) => each.layer === layer);
    return folder === undefined ? [] : [...extra, { layer, path: join(folder, tail) }];
  });
  // A folder that is two layers at once counts as the stronger.
  return folders.filter(
    ({ path }, index) => !isExcluded(path) && folders.findLastIndex((other) => other.path === path) === index,
  );
}

function absentPackages(places: Places): Diagnostic[] {
  const absent = listedPackages(places).filter(({ folder }) => !isPresent(folder));
  return [...groupBy(absent, ({ settingsFile }) => settingsFile)].flatMap(([file, packages]) => {
    const cause = `Not installed: ${listed(packages.map(({ source }) => source))}. Any roles that they ship are not in this list.`;
    return toDiagnostics([{ code: "packs-not-read", cause, ...wholeFile }], file, "");
  });
}

/** Only running a package shows whether it is a pack, so those in Pi's settings are named and not read. */
function unreadPackages({ host }: Reader, places: Places): Diagnostic[] {
  if (!host.packs) return [];
  const hostSources = settingsPackages(places)
    .filter(({ folder }) => hostOfPackage(folder)?.name === host.name)
    .map(({ source }) => source);
  return piSettingsFiles(places).flatMap((file) => {
    const sources = packageSources(file)
      .filter((source) => !hostSources.includes(source))
      .filter((source) => !source.replace(/(?<=.)@[^/]*$/, "").endsWith(packageNameOf(host)));
    const cause = `These settings install ${listed(sources)}. Any roles that they ship are not in this list.`;
    const hint = 'Name each pack\'s folder with --pack, or run "rolecall compat", which loads them.';
    return sources.length > 0
      ? toDiagnostics([{ code: "packs-not-read", cause, hint, ...wholeFile }], file, "")
      : [];
  });
}
