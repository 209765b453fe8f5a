import { namedHost } from "../descriptions/named-host.ts";
import type { Host } from "../descriptions/resolve-host.ts";
import { UsageError } from "../errors.ts";
import { isFolder, isPresent, type Places } from "../files/paths.ts";
import { installedHosts } from "../installed/installed-hosts.ts";
import { listedPackages, piSettingsFiles, syntaxErrorIn } from "../installed/pi-settings.ts";
import { inProject } from "../installed/set-up.ts";

/** The host that this user runs, at its installed version. `choice` is `NAME[@VERSION]`, and decides what it names. */
export function usersHost(choice: string | undefined, places: Places): { host: Host; reason?: string } {
  const setUp = inProject(places);
  const installed = installedHosts(setUp, places.cwd).filter(({ isOnDisk }) => isOnDisk);
  if (choice !== undefined)
    return installed.find(({ host }) => host.name === choice) ?? { host: namedHost(choice) };

  const names = [...new Set(installed.map(({ host }) => host.name))];
  if (installed[0] && names.length === 1) return installed[0];
  if (names.length === 0) assertSettingsUsable(setUp);
  const found = names.length === 0 ? "no host that rolecall knows" : names.join(" and ");
  throw new UsageError(
    `Pi's settings install ${found}, so roles needs --host NAME[@VERSION], such as --host ${names[0] ?? "pi-subagents"}. "rolecall test roles" launches the roles on any host.`,
  );
}

/** Where no host was found, the cause may be the settings themselves. */
function assertSettingsUsable(places: Places): void {
  const refuse = (cause: string): never => {
    throw new UsageError(`${cause} Mend that, or name the host with --host NAME[@VERSION].`);
  };
  if (!isFolder(places.agentDir)) refuse(`Pi's agent folder ${places.agentDir} does not exist.`);
  for (const file of piSettingsFiles(places).filter(isPresent)) {
    const error = syntaxErrorIn(file);
    if (error) refuse(`${file} is not valid JSON, so Pi loads none of its packages: ${error}.`);
  }
  const absent = listedPackages(places).find(({ folder }) => !isFolder(folder));
  if (absent)
    refuse(`${absent.settingsFile} lists ${absent.source}, which is not installed at ${absent.folder}.`);
}
