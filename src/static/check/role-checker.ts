import { dirname, resolve } from "node:path";
import type { ChosenHost, Diagnostic } from "../../../spec/generated/check-report.ts";
import { chosenHost } from "../../base/descriptions/named-host.ts";
import { withSeverities } from "../../base/diagnostics/project-settings.ts";
import { toDiagnostics } from "../../base/diagnostics/to-diagnostics.ts";
import { checkRole, repairSource } from "../roles/check-role.ts";
import { unlearntForms } from "../roles/dialects/read-role.ts";
import { type CommonOptions, newRun } from "./kind.ts";
import { roleContext, roleFolderAt } from "./role-folder.ts";

/** What one host makes of a role's text. */
export interface RoleReading {
  /** NAME@VERSION. */
  host: string;
  /** False where the host refuses or drops the file. */
  loads: boolean;
  name: string;
  description: string | null;
  /** Null where the host applies no limit. */
  tools: string[] | null;
  /** On a learnt host: the forms that leave `loads` and `tools` unknown. */
  unlearnt?: string[];
}

/** Checks versions of one file's text. Neither method touches the disk. */
export interface RoleChecker {
  /** Empty where the host is unknown. `readings` are then those of every known host. */
  hosts: ChosenHost[];
  check(text: string): { diagnostics: Diagnostic[]; readings: RoleReading[] };
  /** The text with every safe repair applied. */
  fix(text: string): string;
}

/** Chooses hosts and settings as `check` would for a role at this path, which need not exist. */
export async function roleChecker(file: string, options: CommonOptions = {}): Promise<RoleChecker> {
  const run = await newRun(options);
  const path = resolve(run.cwd, file);
  const roleFolder = roleFolderAt(dirname(path), run);
  const { selection } = roleFolder;
  const context = roleContext(path, roleFolder, run);
  return {
    hosts: selection.isAssumed ? [] : selection.hosts.map((host) => chosenHost(host, selection.reason)),
    check(text) {
      const { findings, readings } = checkRole({ text }, context);
      return {
        diagnostics: withSeverities(toDiagnostics(findings, file, text), run.settings),
        readings: [...readings].map(([host, reading]) => {
          const { name, description, tools, refusals } = reading;
          const unlearnt = unlearntForms(reading);
          return {
            host,
            loads: refusals.length === 0,
            name,
            description,
            tools,
            ...(unlearnt.length > 0 && { unlearnt }),
          };
        }),
      };
    },
    fix: (text) => repairSource({ text }, context) ?? text,
  };
}
