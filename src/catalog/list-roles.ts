import { realpathSync } from "node:fs";
import { join } from "node:path";
import type { RoleLocation } from "../../spec/generated/host-description.ts";
import type { Diagnostic, RolesReport } from "../../spec/generated/roles-report.ts";
import { chosenHost, type HostChoice, namedHost } from "../descriptions/named-host.ts";
import { packageNameOf } from "../descriptions/resolve-host.ts";
import { countBySeverity, wholeFile } from "../diagnostics/finding.ts";
import { loadSettings, withSeverities } from "../diagnostics/project-settings.ts";
import type { Files } from "../diagnostics/source.ts";
import { disk } from "../diagnostics/source.ts";
import { toDiagnostics } from "../diagnostics/to-diagnostics.ts";
import { UsageError } from "../errors.ts";
import {
  isFolder,
  isPresent,
  type Places,
  resolvePlaces,
  resolveTyped,
  selfAndAncestors,
} from "../files/paths.ts";
import { hostOfPackage } from "../installed/host-of-package.ts";
import { packageSources, piSettingsFiles, settingsPackages } from "../installed/pi-settings.ts";
import { noRolesFinding } from "../packs/checks/pack-without-roles.ts";
import { readPack, rolePathsFor } from "../packs/find-pack.ts";
import type { Manifest } from "../packs/read-manifest.ts";
import { readManifest } from "../packs/read-manifest.ts";
import { listed } from "../phrases.ts";
import { type Reader, readerOf } from "../roles/dialects/reader.ts";
import { splitLocation } from "../roles/locations.ts";
import { Catalog } from "./catalog.ts";
import { refusedSettings } from "./refused-settings.ts";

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
  const reader = readerOf(namedHost(options.host));
  const places = resolvePlaces(options);
  const packs = [...new Set(options.packs?.map((folder) => resolveTyped(".", folder, places.home)))];
  const missing = [places.cwd, ...(options.agentDir ? [places.agentDir] : []), ...packs].find(
    (folder) => !isFolder(folder),
  );
  if (missing) throw new UsageError(`${missing} is not a folder.`);

  const settings = await loadSettings(places.cwd);
  const catalog = new Catalog(reader, settings, files);
  const offered = packs.map((folder) => offerOf(folder, readManifest(folder, [reader]), reader));
  catalog.addLayer(
    "pack",
    offered.flatMap(({ roots }) => roots),
  );
  const layers = searchedFolders(reader, places);
  for (const { layer, path } of layers) catalog.addLayer(layer, isFolder(path) ? [path] : []);

  const ofPacks = offered.flatMap(({ diagnostics }) => diagnostics);
  const refused = refusedSettings(reader.host, { ...places, cwd: projectRoot(reader, places) });
  const unread = packs.length === 0 ? unreadPackages(reader, places) : [];
  const diagnostics = withSeverities(
    [...refused, ...unread, ...ofPacks, ...catalog.diagnostics()],
    settings,
  ).filter(({ file }) => !settings.isIgnored(file));
  return {
    version: 1,
    host: chosenHost(reader.host),
    folders: [...offered.flatMap(({ roots }) => roots), ...layers.map(({ path }) => path)],
    roles: refused.length > 0 ? [] : catalog.roles(),
    diagnostics,
    summary: countBySeverity(diagnostics),
  };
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

function searchedFolders(reader: Reader, places: Places): RoleLocation[] {
  const bases = { ...places, cwd: projectRoot(reader, places) };
  const folders = reader.host.locations.flatMap(({ layer, path }) => {
    const { base, tail } = splitLocation(path);
    const folder = bases[base];
    return folder === undefined ? [] : [{ layer, path: join(folder, tail) }];
  });
  // A folder that is two layers at once counts as the stronger.
  return folders.filter(({ path }, index) => folders.findLastIndex((other) => other.path === path) === index);
}

function projectRoot({ scan }: Reader, { cwd, home }: Places): string | undefined {
  const { projectMarkers, homeIsNoProject } = scan;
  if (!projectMarkers) return cwd;
  for (const folder of selfAndAncestors(cwd)) {
    if (homeIsNoProject && isFolder(home) && realpathSync(folder) === realpathSync(home)) return undefined;
    if (projectMarkers.some((marker) => isFolder(join(folder, marker)))) return folder;
  }
  return undefined;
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
