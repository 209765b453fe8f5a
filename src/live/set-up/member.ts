import { existsSync } from "node:fs";
import { join } from "node:path";
import type { CompatCode } from "../../../spec/combinations/compat-codes.ts";
import type { CheckedPackage, CompatDiagnostic, Severity } from "../../../spec/generated/compat-report.ts";
import type { Host } from "../../base/descriptions/resolve-host.ts";
import { messageOf, UsageError } from "../../base/errors.ts";
import { knownHost } from "../../base/installed/identity.ts";
import { openPackage, type PiPackage } from "../../base/installed/pi-package.ts";

/** One package or loose extension of a set-up. */
export interface Member extends PiPackage {
  origin: CheckedPackage["origin"];
  /** What Pi loads of it, where the settings name it. */
  files?: string[];
  /** Set once it is known to be a described host, or a fork of one. */
  host?: Host;
  /** A fork's version number says nothing of its host's. */
  isFork?: boolean;
}

export function manifestOrFolder({ folder }: Pick<PiPackage, "folder">): string {
  return existsSync(join(folder, "package.json")) ? join(folder, "package.json") : folder;
}

export function diagnostic(
  severity: Severity,
  code: CompatCode,
  owners: PiPackage[],
  message: string,
  file?: string,
): CompatDiagnostic {
  const place = file ?? (owners[0] ? manifestOrFolder(owners[0]) : "pi");
  return {
    severity,
    code,
    message,
    file: place,
    line: 1,
    column: 1,
    owners: [...new Set(owners.map(({ name }) => name))].sort(),
  };
}

export function missingPackage(location: string, why: string, file: string): CompatDiagnostic {
  return { ...diagnostic("error", "package-missing", [], why, file), owners: [location] };
}

/** A package that cannot be opened becomes a diagnostic, so that the others are still checked. */
export function openMember(
  location: string,
  origin: Member["origin"],
  diagnostics: CompatDiagnostic[],
): Member[] {
  try {
    const opened = openPackage(location);
    return [{ ...opened, origin, host: knownHost(opened) }];
  } catch (error) {
    if (!(error instanceof UsageError)) throw error;
    diagnostics.push(missingPackage(location, `${messageOf(error)} It was left out of the check.`, location));
    return [];
  }
}
