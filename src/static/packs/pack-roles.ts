import type { Diagnostic } from "../../../spec/generated/check-report.ts";
import type { Host } from "../../base/descriptions/resolve-host.ts";
import { readSource } from "../../base/diagnostics/source.ts";
import { toDiagnostics } from "../../base/diagnostics/to-diagnostics.ts";
import { checkRole, stemOf } from "../roles/check-role.ts";
import { type Reading, readingOf } from "../roles/dialects/read-role.ts";
import { type Reader, readerOf } from "../roles/dialects/reader.ts";

/**
 * Reads each file as a pack's role or as a copy of one, by each host's own parser. Whatever a host refuses, or reads otherwise than
 * its author meant, is an error. Faults between files, such as a shared name, are left to the caller.
 */
export function checkPackRoles(files: string[], hosts: Host[], isInPack: boolean): Diagnostic[] {
  const readers = hosts.map(readerOf);
  return files.flatMap((file) => {
    const { text, findings } = checkRole(readSource(file), { readers, stem: stemOf(file), isInPack });
    return toDiagnostics(findings, file, text);
  });
}

/** Undefined where the file cannot be read. */
export function readingOn(file: string, reader: Reader): Reading | undefined {
  const { text } = readSource(file);
  return text === undefined ? undefined : readingOf(text, reader, stemOf(file));
}

/** The name under which this host offers the file's role. Undefined where it refuses the file. */
export function roleNameOn(file: string, reader: Reader): string | undefined {
  const reading = readingOn(file, reader);
  return reading?.refusals.length === 0 ? reading.name : undefined;
}
