import { existsSync } from "node:fs";
import { join } from "node:path";
import type { CompatDiagnostic } from "../../../spec/generated/compat-report.ts";
import { CannotRunError } from "../../base/errors.ts";
import { type Places, peekJson, realPath, selfAndAncestors } from "../../base/files/paths.ts";
import { piSettingsIn, projectSettingsFile, sourceOf } from "../../base/installed/pi-settings.ts";
import { isObject, type JsonObject } from "../../base/json.ts";
import type { PiSession } from "../../rig/pi-session.ts";
import type { PiSetup } from "../../rig/pi-setup.ts";
import { TargetFailure } from "../../rig/target.ts";
import { withCachesOfBarePi } from "./compiled-code.ts";
import { membersOf } from "./configured-members.ts";
import { readJsonFile } from "./json-file.ts";
import { diagnostic, type Member, missingPackage } from "./member.ts";

/** What the user's Pi would load. */
export interface Configured {
  members: Member[];
  /** Skills and prompts outside any package, as Pi's settings list them. */
  loose: { skills: string[]; prompts: string[] };
  /** The whole settings of each scope that Pi would read. */
  settings: { global?: JsonObject; project?: JsonObject };
  isProjectTrusted: boolean;
  diagnostics: CompatDiagnostic[];
}

export const nothingConfigured: Configured = {
  members: [],
  loose: { skills: [], prompts: [] },
  settings: {},
  isProjectTrusted: true,
  diagnostics: [],
};

/** Under `extensions`, this keeps Pi from loading one only because it has been copied. */
export const noLooseExtensions = "!extensions/**";

const resourceKeys = ["packages", "extensions", "skills", "prompts"];

/** `bare` is a Pi without packages, whose own package manager answers. */
async function readConfigured(bare: PiSession, folders: Places, trustProject?: boolean): Promise<Configured> {
  const diagnostics: CompatDiagnostic[] = [];
  const files = {
    user: piSettingsIn(folders.agentDir),
    project: projectSettingsFile(folders.cwd),
  };
  const [global, project] = [files.user, files.project].map((file) => readSettings(file, diagnostics));
  // Only these are passed on. Another key could hold a credential, or name a program to run.
  const resourcesOf = (all: JsonObject = {}): string =>
    JSON.stringify(
      Object.fromEntries([...resourceKeys, "defaultProjectTrust"].map((key) => [key, all[key]])),
    );
  const settings = { global: resourcesOf(global), project: resourcesOf(project) };
  const found = await bare.probe(
    "configured",
    { ...folders, settings, trustProject },
    "reading the settings",
  );

  const untrusted = found.isProjectTrusted
    ? []
    : [project?.packages, project?.extensions].flat().flatMap(sourceOf);
  if (untrusted.length > 0) {
    const message = `This project is not trusted, so Pi skips ${untrusted.join(", ")}, and so did this check.`;
    diagnostics.push({
      ...diagnostic("warning", "project-untrusted", [], message, files.project),
      hint: "Trust it in Pi, or pass --approve to run its packages here.",
    });
  }
  for (const { source, scope } of found.packages.filter(({ installedPath }) => !installedPath)) {
    diagnostics.push(
      missingPackage(
        source,
        `${source} is in the settings but not on disk. Offline, or for a local path, Pi skips it in silence.`,
        files[scope],
      ),
    );
  }
  const loose = (kind: string): string[] =>
    found.resources.filter((each) => each.kind === kind && !each.source).map(({ path }) => path);
  const filtered = [global?.packages, project?.packages].flat().filter(isObject).flatMap(sourceOf);
  return {
    members: membersOf(found, filtered, diagnostics),
    loose: { skills: loose("skills"), prompts: loose("prompts") },
    settings: { global, project: found.isProjectTrusted ? project : undefined },
    isProjectTrusted: found.isProjectTrusted,
    diagnostics,
  };
}

function readSettings(file: string, diagnostics: CompatDiagnostic[]): JsonObject | undefined {
  if (!existsSync(file)) return undefined;
  const unreadable = (why: string): CompatDiagnostic =>
    diagnostic("error", "settings-unreadable", [], why, file);
  const { value, problem } = readJsonFile(file);
  if (problem)
    diagnostics.push({
      ...unreadable(`${problem.message} Pi then starts without any of these settings.`),
      ...problem.position,
      ...(problem.hint && { hint: problem.hint }),
    });
  if (!value) return undefined;
  const lists = resourceKeys.flatMap((key) => {
    const listed = value[key] ?? [];
    const usable = Array.isArray(listed)
      ? listed.filter((entry) =>
          key === "packages" ? sourceOf(entry).length > 0 : typeof entry === "string",
        )
      : undefined;
    if (!usable || usable.length !== (listed as unknown[]).length) {
      diagnostics.push(
        unreadable(
          `"${key}" must be a list of ${key === "packages" ? 'sources, or of objects with a "source"' : "paths"}. What is not was left out of the check.`,
        ),
      );
    }
    return [[key, usable ?? []]];
  });
  return { ...value, ...Object.fromEntries(lists) };
}

/** Asks a Pi with no packages what the settings in these folders would load. */
export async function configuredIn(
  setup: PiSetup,
  folders: Places,
  trustProject: boolean | undefined,
): Promise<Configured> {
  const saved = peekJson(join(folders.agentDir, "trust.json")) ?? {};
  const decisions = selfAndAncestors(realPath(folders.cwd)).map((folder) => [folder, saved[folder]]);
  setup.scratch.write(
    join(setup.scratch.agentDir, "trust.json"),
    JSON.stringify(Object.fromEntries(decisions)),
  );
  setup.usersSettings = { extensions: [noLooseExtensions] };
  setup.setPackages([]);
  const bare = setup.spawn({ env: withCachesOfBarePi(setup) });
  try {
    const configured = await readConfigured(await bare.ready(), folders, trustProject);
    // Node saves its compiled code only at an orderly end.
    await bare.process.quit();
    return configured;
  } catch (error) {
    throw error instanceof TargetFailure ? new CannotRunError(error.message) : error;
  } finally {
    await bare.process.stop();
  }
}
