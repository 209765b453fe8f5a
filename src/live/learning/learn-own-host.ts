import { join } from "node:path";
import type { Diagnostic } from "../../../spec/generated/test-roles-report.ts";
import { hostId } from "../../base/descriptions/named-host.ts";
import type { Host } from "../../base/descriptions/resolve-host.ts";
import { CannotRunError, UsageError } from "../../base/errors.ts";
import { isFolder, type Places, realPath, resolvePlaces } from "../../base/files/paths.ts";
import { installedHosts } from "../../base/installed/installed-hosts.ts";
import { memoryOf, rememberHost } from "../../base/installed/learnt-hosts.ts";
import { recall } from "../../base/installed/remembered.ts";
import { inProject } from "../../base/installed/set-up.ts";
import { findPi } from "../../rig/find-pi.ts";
import { PiSetup } from "../../rig/pi-setup.ts";
import { defaultTargetOptions } from "../../rig/target.ts";
import { splitLocation } from "../../static/roles/locations.ts";
import { Driver } from "../host/driver.ts";
import { findHost } from "../own-roles/find-host.ts";
import { load } from "../own-roles/load.ts";
import { ofFile, roleFilesIn } from "../own-roles/roles-to-launch.ts";
import { learn } from "./learn.ts";
import { unlearntIn } from "./own-forms.ts";

export interface LearnOwnHostOptions extends Partial<Places> {
  /** Trusts the project, whatever Pi has saved. */
  approve?: boolean;
  /** A `pi` executable. */
  pi?: string;
  timeoutMs?: number;
  onStep?: (label: string, done: number, total: number) => void;
}

export interface OwnHost {
  /** NAME@VERSION. */
  host: string;
  /** Its package or its file. */
  path: string;
  /** What was learnt. Absent where a description models the host exactly. */
  note?: string;
  /** The user's roles, and those of them that `check` still cannot judge. */
  files: string[];
  unknown: string[];
  /** What is wrong with the set-up. */
  diagnostics: Diagnostic[];
}

/** Learns the host of a user's set-up, in a copy of it, and remembers the result. This runs their extensions. */
export async function learnOwnHost(options: LearnOwnHostOptions = {}): Promise<OwnHost> {
  const given = resolvePlaces(options);
  const missing = [given.cwd, given.agentDir].find((folder) => !isFolder(folder));
  if (missing) throw new UsageError(`${missing} is not a folder.`);
  const { timeoutMs = defaultTargetOptions.timeoutMs } = options;
  const setup = await PiSetup.create({ pi: findPi(options.pi), keepScratch: false, timeoutMs });
  try {
    return await learnIn(setup, inProject(given), options);
  } finally {
    await setup.close();
  }
}

async function learnIn(
  setup: PiSetup,
  places: Places,
  { approve, onStep }: LearnOwnHostOptions,
): Promise<OwnHost> {
  const diagnostics: Diagnostic[] = [];
  onStep?.("finding your host", 0, 1);
  const { copy, configured, loaded } = await load(setup, places, approve, diagnostics);
  const { mirror } = copy;
  const tools = loaded?.tools ?? [];
  const original = (path: string): string => mirror.originalOf(path) ?? path;
  const { host, hostPackage } = await findHost(setup, tools).catch((error) => {
    if (!(error instanceof CannotRunError)) throw error;
    const clues = diagnostics.map(({ file, message, hint = "" }) => `${file}: ${message} ${hint}`.trim());
    throw new CannotRunError([mirror.inUsersTerms(error.message), ...clues].join("\n"));
  });
  const path = original(hostPackage.folder);
  const entry = original(tools.find(({ name }) => name === host.launch?.tool)?.path ?? hostPackage.folder);
  const memory = memoryOf(path);
  const keep = (facts: Host): void => {
    const problem = rememberHost(memory, { host: facts, entry });
    if (problem) throw new CannotRunError(`What was learnt cannot be stored: ${problem}`);
  };
  const found = { host: hostId(host), path: realPath(path), files: [], unknown: [], diagnostics };
  if (host.parser) {
    // The host may ship its exact model, which only a launch ties to the set-up.
    if (!installedHosts(places).some((each) => each.host.name === host.name)) keep(host);
    return found;
  }

  const folders = host.locations
    .map((location) => splitLocation(location.path))
    .filter(({ base }) => base !== "cwd" || configured.isProjectTrusted)
    .map(({ base, tail }) => join(places[base], tail));
  const files = [...new Set(roleFilesIn(folders))];
  const { learnt, note } = await learn(new Driver(setup, host, hostPackage), {
    // The lines of such a role would start another program.
    ownFiles: files.filter((file) => !ofFile(file).runsElsewhere),
    onOwnForms: recall(memory) ? undefined : (known) => keep({ ...host, learnt: known }),
    onSample: onStep,
  });
  if (!learnt) throw new CannotRunError(mirror.inUsersTerms(note));
  keep({ ...host, learnt });
  return { ...found, note, files, unknown: files.filter((file) => unlearntIn([file], learnt).length > 0) };
}
