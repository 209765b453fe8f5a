import { join } from "node:path";
import type { Diagnostic, LaunchedRole, TestRolesReport } from "../../../spec/generated/test-roles-report.ts";
import { countBySeverity } from "../../base/diagnostics/finding.ts";
import { disk } from "../../base/diagnostics/source.ts";
import { CannotRunError, UsageError } from "../../base/errors.ts";
import { isFolder, type Places, resolvePlaces } from "../../base/files/paths.ts";
import { installedHosts } from "../../base/installed/installed-hosts.ts";
import { labelOf } from "../../base/installed/pi-package.ts";
import { piSettingsIn, projectTrust } from "../../base/installed/pi-settings.ts";
import { inProject } from "../../base/installed/set-up.ts";
import { listed, quoted } from "../../base/phrases.ts";
import { findPi } from "../../rig/find-pi.ts";
import type { ModelInPi } from "../../rig/inside/probe-protocol.ts";
import { PiSetup } from "../../rig/pi-setup.ts";
import { defaultTargetOptions } from "../../rig/target.ts";
import { hostSettings } from "../../static/catalog/host-settings/host-settings.ts";
import { readerOf } from "../../static/roles/dialects/reader.ts";
import { Driver } from "../host/driver.ts";
import { standIn } from "../host/stand-in-models.ts";
import { CopiedSetUp } from "./copied-set-up.ts";
import { type FoundHost, findHost, load } from "./find-host.ts";
import { diagnostic, judgeTools } from "./judge.ts";
import { launch, type Outcome } from "./launch.ts";
import { type Subject, subjectsOf } from "./subjects.ts";
import { displaceExtensionProviders, usersModels } from "./users-models.ts";

export interface TestRolesOptions extends Partial<Places> {
  /** Default: every role but those that the host ships and the settings leave alone. */
  names?: string[];
  /** Trusts the project, whatever Pi has saved. */
  approve?: boolean;
  /** A `pi` executable. */
  pi?: string;
  timeoutMs?: number;
  onRole?: (name: string, done: number, total: number) => void;
}

const unprovedCodes = ["role-not-tried", "project-untrusted"];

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
    timeoutMs: options.timeoutMs ?? defaultTargetOptions.timeoutMs,
  });
  const diagnostics: Diagnostic[] = [];
  try {
    const { host, roles } = await launchAll(setup, await atProjectRoot(given), options, diagnostics);
    const summary = {
      roles: roles.length,
      launched: roles.filter(({ launched }) => launched).length,
      unproved: diagnostics.filter(({ code }) => unprovedCodes.includes(code)).length,
      ...countBySeverity(diagnostics),
    };
    return { version: 1, host, pi: pi.version, roles, diagnostics, summary };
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
): Promise<Pick<TestRolesReport, "host" | "roles">> {
  const hasProject = approve === true || projectTrust(places) === true;
  if (!hasProject) {
    const message = "Pi does not trust this project, so its roles, settings and extensions were left out.";
    diagnostics.push(
      diagnostic(
        "warning",
        "project-untrusted",
        join(places.cwd, ".pi"),
        message,
        "Pass --approve to run them.",
      ),
    );
  }
  const copy = new CopiedSetUp(places, setup.scratch, hasProject);
  diagnostics.push(...copy.diagnostics);
  const { defaultProvider, defaultModel, ...settings } = copy.settings;
  setup.usersSettings = { ...settings, defaultProjectTrust: "always" };
  const loaded = await load(setup, copy, diagnostics);
  const found = loaded && (await hostOrFaults(findHost(setup, loaded.tools), copy, diagnostics));
  if (!loaded || !found) return { host: null, roles: [] };

  const { subjects, folders } = await subjectsOf(
    found,
    hasProject ? places : { ...places, cwd: setup.scratch.cwd },
  );
  for (const folder of folders) copy.copyRoleFolder(folder);
  const chosen = chosenAmong(subjects, names);
  const named = [`${defaultProvider}/${defaultModel}`, ...subjects.flatMap(({ models }) => models)];
  const models = standIn(setup, loaded.models, usersModels(places.agentDir), named);
  displaceExtensionProviders(setup, [...new Set(models.map(({ provider }) => provider))]);
  if (models.some(({ provider, id }) => provider === defaultProvider && id === defaultModel))
    Object.assign(setup.usersSettings, { defaultProvider, defaultModel });

  // The roles are in place before Pi starts, and a description's sample files would replace the user's.
  const driver = new Driver(setup, { ...found.host, refresh: "none", plant: undefined }, found.hostPackage);
  const parentTools = loaded.tools.map(({ name }) => name);
  const roles: LaunchedRole[] = [];
  for (const subject of chosen) {
    onRole?.(subject.name, roles.length, chosen.length);
    const { reason, ...rest } = await launch(driver, subject, parentTools);
    const outcome = { ...rest, reason: reason && copy.inUsersTerms(reason) };
    // The host may have missed a file that has no copy.
    outcome.isUnproved ||=
      !outcome.child && subject.path !== null && copy.placeOf(subject.path) === undefined;
    roles.push(launchedRole(subject, outcome, models));
    diagnostics.push(...judge(subject, outcome, subject.path ?? piSettingsIn(places.agentDir)));
  }
  return { host: labelOf(found.hostPackage), roles };
}

/** An error in the set-up may be why it has no host, and then that is the result. */
async function hostOrFaults(
  search: Promise<FoundHost>,
  copy: CopiedSetUp,
  diagnostics: Diagnostic[],
): Promise<FoundHost | undefined> {
  try {
    return await search;
  } catch (error) {
    if (!(error instanceof CannotRunError)) throw error;
    if (countBySeverity(diagnostics).errors > 0) return undefined;
    const clues = diagnostics.map(({ file, message, hint = "" }) => `${file}: ${message} ${hint}`.trim());
    throw new CannotRunError([copy.inUsersTerms(error.message), ...clues].join("\n"));
  }
}

/** A name without a file is launched all the same: it may be an alias, or a role that the host ships. */
function chosenAmong(subjects: Subject[], names: string[]): Subject[] {
  const unknown = (name: string): Subject => ({ name, path: null, limits: [], models: [], isOwn: false });
  const chosen =
    names.length > 0
      ? [...new Set(names)].map((name) => subjects.find((each) => each.name === name) ?? unknown(name))
      : subjects.filter(({ isOwn }) => isOwn);
  return chosen.toSorted((left, right) => left.name.localeCompare(right.name, "en"));
}

function launchedRole(
  { name, path }: Subject,
  { child, reason }: Outcome,
  models: ModelInPi[],
): LaunchedRole {
  if (!child) return { name, path, launched: false, tools: null, model: null, thinking: null, reason };
  const [provider, ...others] = new Set(
    models.filter(({ id }) => id === child.model).map((model) => model.provider),
  );
  const model = provider && others.length === 0 ? `${provider}/${child.model}` : child.model;
  return { name, path, launched: true, tools: child.tools, model, thinking: child.thinking };
}

function judge(
  subject: Subject,
  { child, reason, isUnproved, blocked = [] }: Outcome,
  file: string,
): Diagnostic[] {
  const name = quoted(subject.name);
  if (isUnproved)
    return [diagnostic("warning", "role-not-tried", file, `${name} could not be tried. ${reason}`)];
  if (!child) return [diagnostic("error", "role-not-launched", file, `${name} does not start. ${reason}`)];
  const remark = reason
    ? [diagnostic("warning", "background-only", file, `${name} starts only in the background. ${reason}`)]
    : [];
  const refusal = `The child of ${name} is offered ${listed(blocked)}, but a call did not run.`;
  const usable = child.tools.filter((tool) => !blocked.includes(tool));
  return [
    ...remark,
    ...(blocked.length > 0 ? [diagnostic("info", "tool-blocked", file, refusal)] : []),
    ...judgeTools(subject, usable, file),
  ];
}
