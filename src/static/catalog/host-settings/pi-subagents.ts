// Where pi-subagents looks for roles, by its source at 0.88.1.

import { readdirSync } from "node:fs";
import { delimiter, dirname, join, resolve, sep } from "node:path";
import type { RoleLocation } from "../../../../spec/generated/host-description.ts";
import type { Files } from "../../../base/diagnostics/source.ts";
import {
  isFolder,
  isPresent,
  type Places,
  pathBelow,
  peekJson,
  realPath,
  resolveTyped,
  selfAndAncestors,
} from "../../../base/files/paths.ts";
import { installFolder } from "../../../base/installed/install-folder.ts";
import {
  globalPackages,
  packageSources,
  packagesIn,
  piSettingsFiles,
  projectSettingsFile,
  projectTrust,
} from "../../../base/installed/pi-settings.ts";
import { atPointer } from "../../../base/json-pointer.ts";
import type { Reader } from "../../roles/dialects/reader.ts";
import { projectsAbove } from "../../roles/locations.ts";
import type { HostSettings } from "./host-settings.ts";
import { withOverrides } from "./overrides.ts";
import { SettingsLayer } from "./settings-layer.ts";

export function piSubagentsSettings(reader: Reader, places: Places, files: Files): HostSettings {
  const { cwd, home, agentDir } = places;
  const isTrusted = projectTrust(places) !== false;
  const project = isTrusted ? projectRoot(projectsAbove(reader.scan, places), cwd) : undefined;
  const layers = piSettingsFiles({ agentDir, cwd: project }).map(
    (file) => new SettingsLayer(file, reader, files),
  );
  const excluded = layers.flatMap(({ file, section }) =>
    (section.agentExcludeDirs ?? []).map((folder) => resolveTyped(dirname(file), folder.trim(), home)),
  );
  const ofEnvironment = (process.env.PI_SUBAGENT_EXTRA_AGENT_DIRS ?? "")
    .split(delimiter)
    .filter((each) => each.trim());
  const scanned = layers.flatMap(({ section }, index) =>
    (section.agentScanDirs ?? [])
      .flatMap((pattern) => scanFolders(resolveTyped(cwd, pattern.trim().replace(/[\\/]+/g, sep), home)))
      .map((path): RoleLocation => ({ layer: index === 0 ? "user" : "project", path })),
  );
  return {
    project,
    extraFolders: [
      ...ofEnvironment.map((each): RoleLocation => ({ layer: "user", path: resolve(cwd, each.trim()) })),
      ...scanned,
    ],
    packages: [
      ...(isTrusted ? [project ?? cwd, ...packagesOf(projectSettingsFile(project ?? cwd), home)] : []),
      ...packagesOf(piSettingsFiles({ agentDir, cwd: undefined })[0] ?? "", home),
      ...globalPackages(),
    ],
    isExcluded: (path) =>
      excluded.some(
        (folder) => (pathBelow(folder, path) ?? pathBelow(realPath(folder), realPath(path))) !== undefined,
      ),
    apply(roles) {
      const offered = layers.some(({ isRefused }) => isRefused)
        ? []
        : withOverrides(roles, layers, reader, places);
      return { roles: offered, diagnostics: layers.flatMap((layer) => layer.diagnostics()) };
    },
  };
}

function projectRoot(candidates: string[], cwd: string): string | undefined {
  const choiceOf = (folder: string): unknown =>
    atPointer(peekJson(projectSettingsFile(folder)), "/subagents/projectRootResolution");
  const deciding = candidates.find(choiceOf);
  if (!deciding || choiceOf(deciding) !== "git-root") return candidates[0];
  const isRepository = (folder: string): boolean => isPresent(join(folder, ".git"));
  const repository = selfAndAncestors(cwd).find(isRepository);
  const further = candidates.slice(candidates.indexOf(deciding));
  return (
    further.find((folder) => folder === repository) ?? (isRepository(deciding) ? deciding : candidates[0])
  );
}

/** One whole step may be `*`. Any other pattern gives nothing. */
function scanFolders(pattern: string): string[] {
  const [base = "", rest, ...more] = pattern.split("*");
  if (rest === undefined) return [base].filter(isFolder);
  if (more.length > 0 || !base.endsWith(sep) || !(rest + sep).startsWith(sep) || !isFolder(base)) return [];
  return readdirSync(base, { withFileTypes: true })
    .filter((entry) => entry.isDirectory())
    .map(({ name }) => join(base, name, rest))
    .filter(isFolder);
}

/** The host takes whatever npm has put beside the settings, listed or not, and ignores Pi's filters. */
function packagesOf(settingsFile: string, home: string): string[] {
  const base = dirname(settingsFile);
  const listed = packageSources(settingsFile).filter((source) =>
    /^\s*(npm:|git:|file:|https?:|[~/]|\.\.?(\/|$)|\w:)/i.test(source),
  );
  return [
    ...packagesIn(join(base, "npm", "node_modules")),
    ...listed.map((source) => installFolder(source, base, home)),
  ];
}
