import { join } from "node:path";
import type { RoleScan } from "../../../spec/generated/host-description.ts";
import type { Host } from "../../base/descriptions/resolve-host.ts";
import { isFolder, type Places, realPath, selfAndAncestors } from "../../base/files/paths.ts";
import { endsIn, isSamePath } from "../../base/files/spelling.ts";

export function splitLocation(template: string): { base: keyof Places; tail: string } {
  const end = template.indexOf("}");
  return { base: template.slice(1, end) as keyof Places, tail: template.slice(end + 2) };
}

/** Whether a folder is one in which the host would look, for some project or agent folder. */
function isLocation(folder: string, template: string, { agentDir }: Places): boolean {
  const { base, tail } = splitLocation(template);
  if (base !== "agentDir" || tail.includes("/")) return endsIn(folder, tail);
  // A bare "agents" could be anything, so it counts only in an agent folder.
  return isSamePath(folder, join(agentDir, tail)) || endsIn(folder, `.pi/agent/${tail}`);
}

/** The nearest of the host's role folders at or above this folder. */
export function roleFolderAbove(folder: string, host: Host, places: Places): string | undefined {
  return selfAndAncestors(folder).find((candidate) =>
    host.locations.some(({ path }) => isLocation(candidate, path, places)),
  );
}

/** The hosts' role folders that exist in this project or agent folder. */
export function roleFoldersIn(folder: string, hosts: Host[], places: Places): string[] {
  const templates = new Set(hosts.flatMap(({ locations }) => locations.map(({ path }) => path)));
  const found = [...templates].flatMap((template) => {
    const candidate = join(folder, splitLocation(template).tail);
    return isLocation(candidate, template, places) && isFolder(candidate) ? [candidate] : [];
  });
  return [...new Set(found)];
}

/** The folders that the host may take for the project, nearest first. */
export function projectsAbove(
  { projectMarkers, homeIsNoProject }: RoleScan,
  { cwd, home }: Places,
): string[] {
  if (!projectMarkers) return [cwd];
  const above = selfAndAncestors(cwd);
  const atHome = homeIsNoProject ? above.findIndex((folder) => realPath(folder) === realPath(home)) : -1;
  return above
    .slice(0, atHome < 0 ? undefined : atHome)
    .filter((folder) => projectMarkers.some((marker) => isFolder(join(folder, marker))));
}
