import type { Diagnostic, FileChange } from "../../spec/generated/check-report.ts";
import type { HostSelection } from "../descriptions/named-host.ts";
import type { ProjectSettings } from "../diagnostics/project-settings.ts";
import type { Places } from "../files/paths.ts";

/** What one call of `check` was asked. */
export interface Run extends Places {
  /** Absent where each file's hosts are to be inferred. */
  selection?: HostSelection;
  settings: ProjectSettings;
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
}

/** One sort of thing that `check` reads. Paths are absolute. */
export interface Kind {
  /** No other kind is offered a folder that this one claims. */
  ownsFolders?: boolean;
  /** A file goes to the first kind that claims it; a folder to every one. */
  claims(path: string, isFolder: boolean, run: Run): boolean;
  check(paths: string[], run: Run): Promise<FileResult[]>;
}
