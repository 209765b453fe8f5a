import { join } from "node:path";
import type { Diagnostic, LaunchedRole, TestRolesReport } from "../../../spec/generated/test-roles-report.ts";
import { countBySeverity } from "../../base/diagnostics/finding.ts";
import { disk } from "../../base/diagnostics/source.ts";
import { CannotRunError, UsageError } from "../../base/errors.ts";
import { isFolder, type Places, realPath, resolvePlaces } from "../../base/files/paths.ts";
import { installedHosts } from "../../base/installed/installed-hosts.ts";
import { isInside, labelOf } from "../../base/installed/pi-package.ts";
import { piSettingsIn } from "../../base/installed/pi-settings.ts";
import { inProject } from "../../base/installed/set-up.ts";
import { mapStrings } from "../../base/json.ts";
import { findPi, untestedPiNotes } from "../../rig/find-pi.ts";
import { PiSetup } from "../../rig/pi-setup.ts";
import { traceSaver } from "../../rig/save-traces.ts";
import { defaultTargetOptions } from "../../rig/target.ts";
import { hostSettings } from "../../static/catalog/host-settings/host-settings.ts";
import { originalsIn } from "../../static/packs/role-files.ts";
import { readerOf } from "../../static/roles/dialects/reader.ts";
import { comparedParts } from "../../static/roles/judge-role.ts";
import { Driver } from "../host/driver.ts";
import { scriptProviders } from "../host/scripted-providers.ts";
import type { SetUpCopy } from "../set-up/copy.ts";
import type { Configured } from "../set-up/user-settings.ts";
import { type FoundHost, findHost } from "./find-host.ts";
import { diagnostic, findingsOf, type Launch } from "./findings.ts";
import { forRolesInPlace, launch } from "./launch.ts";
import { load } from "./load.ts";
import { ofFile, type RoleToLaunch, roleFilesIn, rolesToLaunch, withoutFile } from "./roles-to-launch.ts";
import { displaceExtensionProviders, usersModels } from "./users-models.ts";

export interface TestRolesOptions extends Partial<Places> {
  /** Default: every role but those that the host ships and the settings leave alone. */
  names?: string[];
  /** Trusts the project, whatever Pi has saved. */
  approve?: boolean;
  /** A `pi` executable. */
  pi?: string;
  timeoutMs?: number;
  /** A folder in which to save the trace of each role. */
  trace?: string;
  onRole?: (name: string, done: number, total: number) => void;
}

const unprovedCodes = ["package-unchecked", "project-untrusted"];

const usualAgentFolder = ({ home }: Pick<Places, "home">): string => join(home, ".pi", "agent");

/** Launches a user's own roles on their own host, in a copy of the set-up. This runs their extensions. */
export async function testRoles(options: TestRolesOptions = {}): Promise<TestRolesReport> {
  const given = resolvePlaces(options);
  const missing = [given.cwd, ...(options.agentDir ? [given.agentDir] : [])].find(
    (folder) => !isFolder(folder),
  );
  if (missing) throw new UsageError(`${missing} is not a folder.`);
  const pi = findPi(options.pi);
  const setup = await PiSetup.create({
    pi,
    keepScratch: false,
    // A folder that is only named here may be a copy, meant for the usual place.
    movesAgentFolder: !options.agentDir && realPath(given.agentDir) !== realPath(usualAgentFolder(given)),
    timeoutMs: options.timeoutMs ?? defaultTargetOptions.timeoutMs,
    onTrace: options.trace ? traceSaver(options.trace) : undefined,
  });
  const diagnostics = untestedPiNotes(pi).map((note) => diagnostic("info", "pi-untested", "pi", note));
  try {
    const { host, launches } = await launchAll(setup, await atProjectRoot(given), options, diagnostics);
    const roles = launches.map(launchedRole);
    const summary = {
      roles: roles.length,
      launched: roles.filter(({ launched }) => launched).length,
      unproved:
        launches.filter(({ doubt }) => doubt).length +
        diagnostics.filter(({ code }) => unprovedCodes.includes(code)).length,
      ...countBySeverity(diagnostics),
    };
    return { version: 2, host, pi: pi.version, roles, diagnostics, summary };
  } finally {
    await setup.close();
  }
}

/** The project is the one that the host chooses, where it has rules of its own for that. */
async function atProjectRoot(places: Places): Promise<Places> {
  const nearest = inProject(places);
  const host = installedHosts(nearest).find((each) => each.host.scan?.homeIsNoProject)?.host;
  const project = host && (await hostSettings(readerOf(host), places, disk)).project;
  return project ? { ...places, cwd: project } : nearest;
}

async function launchAll(
  setup: PiSetup,
  places: Places,
  { names = [], approve, onRole }: TestRolesOptions,
  diagnostics: Diagnostic[],
): Promise<{ host: string | null; launches: Launch[] }> {
  const { copy, configured, loaded } = await load(setup, places, approve, diagnostics);
  const found = loaded && (await hostOrFaults(findHost(setup, loaded.tools), copy, diagnostics));
  if (!loaded || !found) return { host: null, launches: [] };

  const { scratch } = setup;
  const known = await rolesToLaunch(
    found,
    configured.isProjectTrusted ? places : { ...places, cwd: scratch.cwd },
  );
  for (const folder of known.folders.filter((each) => !isInside(scratch.root, each))) copy.takeRoles(folder);
  const roles = [...known.roles, ...copiedByPacks(found, known.roles, setup, copy, configured)];
  const { defaultProvider, defaultModel } = { ...configured.settings.global, ...configured.settings.project };
  const named = [
    `${defaultProvider}/${defaultModel}`,
    ...roles.flatMap(({ models, fallbackModels = [] }) => [...models, ...fallbackModels]),
  ];
  const { own, fetched } = usersModels(places.agentDir);
  const models = scriptProviders(setup, [...loaded.models, ...fetched], own, named);
  displaceExtensionProviders(setup, [...new Set(models.map(({ provider }) => provider))]);
  if (models.some(({ provider, id }) => provider === defaultProvider && id === defaultModel))
    setup.usersSettings = { ...setup.usersSettings, defaultProvider, defaultModel };

  // A description's sample files would replace the user's.
  const driver = new Driver(setup, { ...forRolesInPlace(found.host), plant: undefined }, found.hostPackage);
  const chosen = chosenAmong(roles, names);
  const launches: Launch[] = [];
  for (const role of chosen) {
    onRole?.(role.name, launches.length, chosen.length);
    scratch.recorder.next(role.name);
    const outcome = await copy.settled(
      () => launch(driver, role, { ...loaded, models }),
      ({ reason = "" }) => reason,
      () => driver.stop(),
    );
    const ownCopy = role.path ? copy.mirror.placeOf(role.path) : "";
    const lacked = !outcome.gets && copy.lackedIn(`${ownCopy}\n${outcome.reason}`);
    if (lacked) outcome.doubt = `It needs ${lacked}, which is not copied, as it may hold a secret.`;
    if (outcome.gets && role.isUnknown)
      outcome.doubt =
        "No file of that name or alias was found, so there is nothing to compare its child with.";
    const said = mapStrings(outcome, (text) => copy.mirror.inUsersTerms(text));
    launches.push({
      ...said,
      gets: outcome.gets,
      role,
      file: role.path ?? piSettingsIn(places.agentDir),
    });
  }
  const providers = [...loaded.models, ...fetched, ...own].map(({ provider }) => provider);
  diagnostics.push(...findingsOf(launches, found.host, providers));
  const isFixed =
    setup.options.movesAgentFolder &&
    setup.reads.some(({ path }) => isInside(usualAgentFolder(scratch), path));
  if (isFixed && launches.some(({ gets }) => !gets)) {
    const message = `An extension looks in ${usualAgentFolder(places)}, and PI_CODING_AGENT_DIR names ${places.agentDir}.`;
    const file = copy.mirror.inUsersTerms(found.hostPackage.folder);
    diagnostics.push(
      diagnostic(
        "warning",
        "fixed-agent-folder",
        file,
        message,
        "If that is the host, it should ask Pi's getAgentDir().",
      ),
    );
  }
  return { host: labelOf(found.hostPackage), launches };
}

/** The roles that a pack has put into the host's folders since Pi started, under the paths of their originals. */
function copiedByPacks(
  { host }: FoundHost,
  known: RoleToLaunch[],
  { scratch }: PiSetup,
  copy: SetUpCopy,
  { members }: Configured,
): RoleToLaunch[] {
  return roleFilesIn(host.locations.map(({ path }) => scratch.expand(path)))
    .filter((file) => !copy.has(file))
    .map((file) => {
      const original = members
        .filter(({ folder }) => isFolder(folder))
        .flatMap(({ folder }) => originalsIn(folder, [file])[0] ?? []);
      return { ...ofFile(file, host), path: original[0] ?? copy.mirror.inUsersTerms(file) };
    })
    .filter(({ name }) => known.every((each) => each.name !== name || each.path === null));
}

/** An error in the set-up may be why it has no host, and then that is the result. */
async function hostOrFaults(
  search: Promise<FoundHost>,
  copy: SetUpCopy,
  diagnostics: Diagnostic[],
): Promise<FoundHost | undefined> {
  try {
    return await search;
  } catch (error) {
    if (!(error instanceof CannotRunError)) throw error;
    if (countBySeverity(diagnostics).errors > 0) return undefined;
    const clues = diagnostics.map(({ file, message, hint = "" }) => `${file}: ${message} ${hint}`.trim());
    throw new CannotRunError([copy.mirror.inUsersTerms(error.message), ...clues].join("\n"));
  }
}

/** A name without a file is launched all the same, to show what the host makes of it. */
function chosenAmong(roles: RoleToLaunch[], names: string[]): RoleToLaunch[] {
  const named = (name: string): RoleToLaunch => {
    const [aliased, ...rivals] = roles.filter(({ aliases }) => aliases.includes(name));
    const role = roles.findLast((each) => each.name === name) ?? (rivals.length > 0 ? undefined : aliased);
    return role ? { ...role, name } : withoutFile(name);
  };
  const chosen = names.length > 0 ? names : roles.filter(({ isOwn }) => isOwn).map(({ name }) => name);
  return [...new Set(chosen)].sort((left, right) => left.localeCompare(right, "en")).map(named);
}

function launchedRole({ role, gets, reason }: Launch): LaunchedRole {
  const { name, path } = role;
  if (!gets) return { name, path, launched: false, tools: null, model: null, thinking: null, reason };
  const { tools, model, thinking = null } = gets;
  return { name, path, launched: true, tools, model, thinking, compared: comparedParts(role, gets) };
}
