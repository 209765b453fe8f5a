import { existsSync } from "node:fs";
import { join, resolve } from "node:path";
import { settingsFileName } from "../../../spec/check-constants.ts";
import type { Diagnostic } from "../../../spec/generated/check-report.ts";
import type { Settings } from "../../../spec/generated/settings.ts";
import type { Host } from "../descriptions/resolve-host.ts";
import { resolveTyped, selfAndAncestors } from "../files/paths.ts";
import { runningPi } from "../installed/running-pi.ts";

/** A project's settings, ready to use. */
export interface ProjectSettings {
  /** Absent where the project has no settings file. */
  file?: string;
  hosts: Host[];
  severity: NonNullable<Settings["severity"]>;
  /** As written: names and globs. */
  extraTools: string[];
  /** Takes an absolute path. */
  isIgnored(path: string): boolean;
  isExtraTool(name: string): boolean;
}

export const noSettings: ProjectSettings = {
  hosts: [],
  severity: {},
  extraTools: [],
  isIgnored: () => false,
  isExtraTool: () => false,
};

export function nearestSettings(folder: string): string | undefined {
  if (runningPi.trustsProject === false) return undefined;
  return selfAndAncestors(resolve(folder))
    .map((ancestor) => join(ancestor, settingsFileName))
    .find(existsSync);
}

/** Reads `file`, or else the nearest settings file at or above `cwd`. */
export async function loadSettings(cwd: string, file?: string): Promise<ProjectSettings> {
  const found = file === undefined ? nearestSettings(cwd) : resolveTyped(cwd, file);
  // Most runs have no settings, and need not load what reads them.
  return found ? (await import("./read-settings.ts")).readSettings(found) : noSettings;
}

export function withSeverities(
  diagnostics: Diagnostic[],
  { severity }: Pick<ProjectSettings, "severity">,
): Diagnostic[] {
  return diagnostics.flatMap((diagnostic) => {
    const chosen = severity[diagnostic.code] ?? diagnostic.severity;
    return chosen === "off" ? [] : [{ ...diagnostic, severity: chosen }];
  });
}
