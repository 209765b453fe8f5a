import type { RoleLocation } from "../../../../spec/generated/host-description.ts";
import type { CatalogRole, Diagnostic } from "../../../../spec/generated/roles-report.ts";
import type { Files } from "../../../base/diagnostics/source.ts";
import type { Places } from "../../../base/files/paths.ts";
import type { Reader } from "../../roles/dialects/reader.ts";
import { projectsAbove } from "../../roles/locations.ts";

/** What a host's own settings do to its catalog. */
export interface HostSettings {
  /** The folder that stands for `{cwd}`. Absent where the host reads no project. */
  project?: string;
  /** Weaker than the host's own folders of the same layer. */
  extraFolders: RoleLocation[];
  /** The packages in which the host itself looks for roles. Absent where only running them would tell. */
  packages?: string[];
  isExcluded(path: string): boolean;
  /** The roles as the host offers them, and what there is to say about the settings. */
  apply(roles: CatalogRole[]): { roles: CatalogRole[]; diagnostics: Diagnostic[] };
}

export async function hostSettings(reader: Reader, places: Places, files: Files): Promise<HostSettings> {
  // Many hosts share a name, and a learnt one has none of its namesake's settings.
  const name = reader.learnt ? undefined : reader.host.name;
  if (name === "pi-subagents")
    return (await import("./pi-subagents.ts")).piSubagentsSettings(reader, places, files);
  const none: HostSettings = {
    project: projectsAbove(reader.scan, places)[0],
    extraFolders: [],
    isExcluded: () => false,
    apply: (roles) => ({ roles, diagnostics: [] }),
  };
  if (name !== "@tintinweb/pi-subagents") return none;
  return { ...none, apply: (await import("./tintinweb.ts")).tintinwebSettings(reader, places) };
}
