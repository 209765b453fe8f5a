import { realpathSync } from "node:fs";
import { join, resolve } from "node:path";
import type { RoleLocation } from "../../../spec/generated/host-description.ts";
import type { Diagnostic, RolesReport } from "../../../spec/generated/roles-report.ts";
import { type Reader, readerOf } from "../../dialects/reader.ts";
import { UsageError } from "../../errors.ts";
import { wholeFile } from "../finding.ts";
import { chosenHost, type HostChoice, namedHost } from "../named-host.ts";
import { noRolesFinding, readPack, rolePathsFor } from "../pack/find-pack.ts";
import { isFolder, type Places, resolvePlaces, selfAndAncestors } from "../paths.ts";
import { splitLocation } from "../role/locations.ts";
import { loadSettings, withSeverities } from "../settings.ts";
import { countBySeverity } from "../summary.ts";
import { toDiagnostics } from "../to-diagnostics.ts";
import { Catalog } from "./catalog.ts";
import { unreadPackages } from "./installed-packages.ts";

export interface ListRolesOptions extends Partial<Places> {
  host: HostChoice;
  /** Folders of role packs, in the order of Pi's settings. */
  packs?: string[];
}

/** The catalog as the host will resolve it. Paths in the report are absolute. */
export async function listRoles(options: ListRolesOptions): Promise<RolesReport> {
  const reader = readerOf(namedHost(options.host));
  const places = resolvePlaces(options);
  const packs = [...new Set(options.packs?.map((folder) => resolve(folder)))];
  const missing = [places.cwd, ...(options.agentDir ? [places.agentDir] : []), ...packs].find(
    (folder) => !isFolder(folder),
  );
  if (missing) throw new UsageError(`${missing} is not a folder.`);

  const settings = await loadSettings(places.cwd);
  const catalog = new Catalog(reader, settings);
  const offered = packs.map((folder) => ({ folder, roots: rolePathsFor(readPack(folder), reader) }));
  catalog.addLayer(
    "pack",
    offered.flatMap(({ roots }) => roots),
  );
  const layers = searchedFolders(reader, places);
  for (const { layer, path } of layers) catalog.addLayer(layer, isFolder(path) ? [path] : []);

  const idlePacks = offered.flatMap(({ folder, roots }): Diagnostic[] =>
    roots.length > 0
      ? []
      : toDiagnostics([{ ...noRolesFinding(reader), ...wholeFile }], join(folder, "package.json"), ""),
  );
  const unread = packs.length === 0 ? unreadPackages(reader, places) : [];
  const diagnostics = withSeverities([...unread, ...idlePacks, ...catalog.diagnostics()], settings).filter(
    ({ file }) => !settings.isIgnored(file),
  );
  return {
    version: 1,
    host: chosenHost(reader.host),
    folders: [...offered.flatMap(({ roots }) => roots), ...layers.map(({ path }) => path)],
    roles: catalog.roles(),
    diagnostics,
    summary: countBySeverity(diagnostics),
  };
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
