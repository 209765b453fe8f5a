import type { Diagnostic } from "../../spec/generated/check-report.ts";
import type { Host } from "../descriptions/resolve-host.ts";
import { readSource } from "../diagnostics/source.ts";
import { toDiagnostics } from "../diagnostics/to-diagnostics.ts";
import { checkRole, stemOf } from "../roles/check-role.ts";
import { readerOf } from "../roles/dialects/reader.ts";

/**
 * Reads each file as a pack role, by each host's own parser. Whatever a host refuses, or reads otherwise than
 * its author meant, is an error. Faults between files, such as a shared name, are left to the caller.
 */
export function checkPackRoles(files: string[], hosts: Host[]): Diagnostic[] {
  const readers = hosts.map(readerOf);
  return files.flatMap((file) => {
    const { text, findings } = checkRole(readSource(file), { readers, stem: stemOf(file), isInPack: true });
    return toDiagnostics(findings, file, text);
  });
}
