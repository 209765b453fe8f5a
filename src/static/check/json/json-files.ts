import { type HostSelection, hostId } from "../../../base/descriptions/named-host.ts";
import type { Host } from "../../../base/descriptions/resolve-host.ts";
import { type Finding, type Span, wholeFile } from "../../../base/diagnostics/finding.ts";
import { garbles, type JsonHabits, jsonSource } from "../../../base/diagnostics/json-source.ts";
import type { Source } from "../../../base/diagnostics/source.ts";
import { toDiagnostics } from "../../../base/diagnostics/to-diagnostics.ts";
import { UsageError } from "../../../base/errors.ts";
import { shownPath } from "../../../base/files/paths.ts";
import type { FileResult, Run } from "../kind.ts";

/** A finding that is placed by the path of a value. */
export interface JsonFinding extends Omit<Finding, "start" | "end" | "host"> {
  path: (string | number)[];
  /** The key itself is at fault, not its value. */
  isAboutKey?: boolean;
}

/** What differs between one kind of JSON file and another. */
export interface JsonKind {
  name: "config" | "request";
  /** Whether this host has such files at all. */
  isReadBy(host: Host, path: string): boolean;
  infer(path: string): HostSelection;
  /** `onRefusal` follows "HOST will", for a file that gives it no value. */
  readingOf(host: Host): { habits: JsonHabits; onRefusal?: string };
  /** Why this host finds the file only on some disks. */
  misspelling?(path: string, host: Host): Finding | undefined;
  findings(value: unknown, host: Host, text: string): JsonFinding[];
}

const maxFindings = 100;

export function checkJsonFiles(paths: string[], run: Run, kind: JsonKind): FileResult[] {
  return paths
    .filter((path) => !run.settings.isIgnored(path))
    .map((path) => {
      const file = shownPath(path, run.cwd);
      const selection = hostsFor(path, run, kind);
      const source = run.files.read(path);
      const misspellings = selection.hosts.flatMap((host) => {
        const finding = kind.misspelling?.(path, host);
        return finding ? { ...finding, host: hostId(host) } : [];
      });
      const findings = [...misspellings, ...findingsIn(source, selection.hosts, kind)];
      return { file, selection, diagnostics: toDiagnostics(findings, file, source.text ?? "") };
    });
}

function hostsFor(path: string, { selection, cwd }: Run, kind: JsonKind): HostSelection {
  const hosts = selection?.hosts.filter((host) => kind.isReadBy(host, path)) ?? [];
  if (hosts.length > 0) return { ...selection, hosts };
  // A project's settings name the hosts of its roles, which need not be this file's.
  if (!selection || selection.reason) return kind.infer(path);
  const names = selection.hosts.map(({ name }) => name).join(" or ");
  throw new UsageError(
    `${shownPath(path, cwd)} is no ${kind.name} that ${names} is known to read. Leave out --host.`,
  );
}

function findingsIn(source: Source, hosts: Host[], kind: JsonKind): Finding[] {
  const code = `${kind.name}-invalid` as const;
  const { fault } = source;
  if (fault && source.text === undefined) return [fault];
  const { text, ...json } = jsonSource(source);
  return hosts.flatMap((host): Finding[] => {
    const { habits, onRefusal } = kind.readingOf(host);
    const refusal = json.refusal(habits, code);
    if (refusal) return [{ ...refusal, host: hostId(host), effect: onRefusal }];
    if (fault) return [{ ...fault, host: hostId(host), effect: garbles }];
    const value: unknown = JSON.parse(text.replace(/^\ufeff/, ""));
    const found = kind.findings(value, host, text);
    const placed = found.slice(0, maxFindings).map(({ path, isAboutKey, ...finding }) => ({
      ...finding,
      ...(isAboutKey || finding.code.startsWith("config-key-")
        ? keySpan(text, json.spanAt(path), path)
        : json.spanAt(path)),
      key: path.join("/"),
      host: hostId(host),
    }));
    const cause = `${found.length - maxFindings} more problems are not shown.`;
    return found.length > maxFindings ? [...placed, { code, ...wholeFile, cause }] : placed;
  });
}

/** The value's own span where its key is written with escapes. */
function keySpan(text: string, value: Span, path: JsonFinding["path"]): Span {
  const key = JSON.stringify(path.at(-1));
  const start = text.lastIndexOf(key, value.start - 1);
  const isItsKey = start !== -1 && text.slice(start + key.length, value.start).trim() === ":";
  return isItsKey ? { start, end: start + key.length } : value;
}
