import { learnCommand } from "../../../spec/check-constants.ts";
import { describedHosts } from "../../../spec/generated/hosts.ts";
import { namedHost, withFilesRead } from "../../base/descriptions/named-host.ts";
import { type Host, learntOf } from "../../base/descriptions/resolve-host.ts";
import { loadSettings } from "../../base/diagnostics/project-settings.ts";
import { UsageError } from "../../base/errors.ts";
import { isFolder, isPresent, type Places, shownPath } from "../../base/files/paths.ts";
import { installedHosts } from "../../base/installed/installed-hosts.ts";
import { listedPackages, piSettingsFiles, syntaxErrorIn } from "../../base/installed/pi-settings.ts";
import { inProject } from "../../base/installed/set-up.ts";

/** The host that this user runs, at its installed version. `choice` is `NAME[@VERSION]`, and decides what it names. */
export async function usersHost(
  choice: string | undefined,
  places: Places,
  [command, flag] = ["roles", "--host"],
): Promise<{ host: Host; reason?: string }> {
  const own = await ownHost(choice, places);
  if (own) return own;
  const setUp = inProject(places);
  const installed = installedHosts(setUp, places.cwd).filter(({ isOnDisk }) => isOnDisk);
  if (choice !== undefined)
    return installed.find(({ host }) => host.name === choice) ?? { host: namedHost(choice) };

  const names = [...new Set(installed.map(({ host }) => host.name))];
  if (installed[0] && names.length === 1) return installed[0];
  if (names.length === 0) assertSettingsUsable(setUp, flag);
  const found = names.length === 0 ? "no host that rolecall knows" : names.join(" and ");
  throw new UsageError(
    `Pi's settings install ${found}, so ${command} needs ${flag} NAME[@VERSION], such as ${flag} ${names[0] ?? "pi-subagents"}.${names.length === 0 ? ` "${learnCommand}" learns any other host, and "rolecall test roles" launches the roles on it.` : ""}`,
  );
}

/** The host of a description file, a learnt one of the project's settings, or the remembered one of that name. A built-in name is never one of those. */
export async function ownHost(
  choice: string | undefined,
  places: Places,
  typedIn = ".",
): Promise<{ host: Host; reason?: string } | undefined> {
  const [described] = await withFilesRead(choice === undefined ? [] : [choice], typedIn);
  if (typeof described === "object") return { host: described };
  if (describedHosts.some(({ name }) => `${choice}@`.startsWith(`${name}@`))) return undefined;
  const { hosts, file = "" } = await loadSettings(places.cwd);
  const [host, ...others] = hosts.filter((each) => learntOf(each) && (choice ?? each.name) === each.name);
  if (host && others.length === 0) return { host, reason: `named in ${shownPath(file, places.cwd)}` };
  return choice === undefined
    ? undefined
    : installedHosts(inProject(places), places.cwd).find((each) => each.host.name === choice);
}

/** Where no host was found, the cause may be the settings themselves. */
function assertSettingsUsable(places: Places, flag: string): void {
  const refuse = (cause: string): never => {
    throw new UsageError(`${cause} Mend that, or name the host with ${flag} NAME[@VERSION].`);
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
