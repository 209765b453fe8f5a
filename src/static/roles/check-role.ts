import { basename } from "node:path";
import type { Finding } from "../../base/diagnostics/finding.ts";
import type { Source } from "../../base/diagnostics/source.ts";
import { type Analysis, analyse } from "./analyse.ts";
import type { Reader } from "./dialects/reader.ts";
import { effectOnFile, type RoleContext } from "./file-on-host.ts";
import { harmOf, hasUnlearnt, isLostLimit, repairText, withFixes } from "./repair.ts";
import { commonFindings } from "./unknown-host.ts";

export function stemOf(path: string): string {
  return basename(path).replace(/\.(md|markdown)$/i, "");
}

/** Whether a file that no host opens was evidently meant as a role. */
export function looksLikeRole({ text = "" }: Source): boolean {
  return text.trimStart().startsWith("---") && /^(name|description|tools):/m.test(text);
}

/** Everything that one file shows by itself. */
export function checkRole(source: Source, context: RoleContext): Analysis {
  const analysis = checkOnEachHost(source, context);
  return context.isHostUnknown
    ? { ...analysis, findings: commonFindings(analysis, context.readers) }
    : analysis;
}

function checkOnEachHost(source: Source, context: RoleContext): Analysis {
  const { text, fault } = source;
  if (text === undefined) {
    const onHost = (reader: Reader): Finding[] =>
      fault?.code === "file-unreadable"
        ? [{ ...fault, host: reader.id, effect: effectOfUnreadable(reader, context) }]
        : fault
          ? [fault]
          : [];
    return { text: "", readings: new Map(), findings: context.readers.flatMap(onHost) };
  }
  const analysis = analyse(text, context);
  if (!fault)
    return context.isHostUnknown ? analysis : { ...analysis, findings: withFixes(analysis, context) };
  const repaired = repairSource(source, context);
  const fix = repaired === undefined ? undefined : { start: 0, end: text.length, text: repaired };
  const findings = context.readers.map((reader): Finding => {
    const reading = analysis.readings.get(reader.id);
    if (reader.learnt) return { ...fault, fix, host: reader.id, severity: "warning" };
    return { ...fault, fix, host: reader.id, effect: reading && effectOnFile(reading, reader, context) };
  });
  // A host that reads past the bad bytes runs the role, so they must not hide what it loses.
  return { ...analysis, findings: [...findings, ...analysis.findings.filter(isLostLimit)] };
}

/** The file's repaired text; undefined where there is nothing safe to do. */
export function repairSource({ text, fault, decoded }: Source, context: RoleContext): string | undefined {
  const readable = fault ? decoded : text;
  if (readable === undefined || context.isHostUnknown) return undefined;
  const repaired = repairText(readable, context);
  if (!fault) return repaired === text ? undefined : repaired;
  const result = analyse(repaired, context);
  return !result.outline || hasUnlearnt(result) || harmOf(undefined, result, context.readers)
    ? undefined
    : repaired;
}

export function stopsOnUnreadable({ scan, packs }: Reader, isInPack: boolean): boolean {
  return scan.unreadable === "stops" && !(isInPack && packs);
}

function effectOfUnreadable(reader: Reader, { isInPack }: RoleContext): string | undefined {
  if (reader.learnt) return undefined;
  if (stopsOnUnreadable(reader, isInPack)) return "fail to list any role at all";
  return reader.scan.unreadable === "silent" ? "skip it without a message" : "skip it";
}
