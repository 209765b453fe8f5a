import type { Diagnostic, FileChange } from "../../../spec/generated/check-report.ts";
import type { HostSelection } from "../../base/descriptions/named-host.ts";
import { distinctHosts, type HostChoice, withFilesRead } from "../../base/descriptions/named-host.ts";
import { loadSettings, type ProjectSettings } from "../../base/diagnostics/project-settings.ts";
import { disk, type Files } from "../../base/diagnostics/source.ts";
import { type Places, resolvePlaces, shownPath } from "../../base/files/paths.ts";

/** What one call of `check` was asked. */
export interface Run extends Places {
  /** Absent where each file's hosts are to be inferred. */
  selection?: HostSelection;
  settings: ProjectSettings;
  files: Files;
  /** Whether `--kind` chose the kind, so that a file's name does not matter. */
  isKindForced: boolean;
  repairs?: "write" | "preview";
}

export interface FileResult {
  /** As reports show it. */
  file: string;
  selection: HostSelection;
  diagnostics: Diagnostic[];
  change?: FileChange;
  /** The tools that its child gets on some host, although the role withholds them. */
  leaked?: string[];
}

/** One sort of thing that `check` reads. Paths are absolute. */
export interface Kind {
  /** No other kind is offered a folder that this one takes. */
  ownsFolders?: boolean;
  /** A file goes to the first kind that takes it; a folder to every one. */
  takes(path: string, isFolder: boolean, run: Run): boolean;
  check(paths: string[], run: Run): Promise<FileResult[]>;
}

export interface CommonOptions extends Partial<Places> {
  /** Default: those of the settings, else inferred for each file. */
  hosts?: HostChoice[];
  /** A settings file. Default: the nearest at or above `cwd`. */
  config?: string;
}

export async function newRun(options: CommonOptions): Promise<Run> {
  const places = resolvePlaces(options);
  const settings = await loadSettings(places.cwd, options.config);
  return {
    ...places,
    settings,
    files: disk,
    selection: selectionOf(await withFilesRead(options.hosts ?? [], places.cwd), settings, places.cwd),
    isKindForced: false,
  };
}

function selectionOf(
  named: HostChoice[],
  { hosts, file = "" }: ProjectSettings,
  cwd: string,
): HostSelection | undefined {
  if (named.length > 0) return { hosts: distinctHosts(named) };
  return hosts.length > 0 ? { hosts, reason: `named in ${shownPath(file, cwd)}` } : undefined;
}

/** For a file whose format is the same on every host. None where the settings ignore it. */
export function resultOf(
  path: string,
  run: Run,
  diagnose: (file: string) => FileResult["diagnostics"],
): FileResult[] {
  if (run.settings.isIgnored(path)) return [];
  const file = shownPath(path, run.cwd);
  return [{ file, selection: { hosts: [] }, diagnostics: diagnose(file) }];
}
