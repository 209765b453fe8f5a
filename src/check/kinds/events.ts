import { readdirSync } from "node:fs";
import { basename, join } from "node:path";
import { artifactFiles, subagentIdPattern, v1 } from "../../../spec/artifact-protocol.ts";
import { type Finding, listed, wholeFile } from "../finding.ts";
import type { FileResult, Kind, Run } from "../kind.ts";
import { isFolder, isPresent, shownPath } from "../paths.ts";
import { toDiagnostics } from "../to-diagnostics.ts";

/** An event log, an artifact folder, or a folder of artifact folders. */
export const eventsKind: Kind = {
  // A folder's output.md is no role.
  ownsFolders: true,
  claims(path, isFolderPath) {
    if (!isFolderPath) return /\.ndjson$/i.test(path) || /^events\b.*\.jsonl$/i.test(basename(path));
    const isProject = ["package.json", ".git", ".pi"].some((name) => isPresent(join(path, name)));
    return !isProject && artifactFoldersIn(path).length > 0;
  },
  async check(paths, run) {
    const { auditLog } = await import("../artifacts/audit-log.ts");
    const ofLog = (path: string): FileResult[] => resultOf(path, run, (file) => auditLog(path, file));
    return paths.flatMap((path) =>
      isFolder(path) && basename(path) !== artifactFiles.log
        ? artifactFoldersIn(path).flatMap((folder) => [
            ...ofLog(join(folder, artifactFiles.log)),
            ...numberedOutputs(folder, run),
          ])
        : ofLog(path),
    );
  },
};

/** These formats are the same on every host that claims them. */
export function resultOf(
  path: string,
  run: Run,
  diagnose: (file: string) => FileResult["diagnostics"],
): FileResult[] {
  if (run.settings.isIgnored(path)) return [];
  const file = shownPath(path, run.cwd);
  return [{ file, selection: { hosts: [] }, diagnostics: diagnose(file) }];
}

function namesIn(folder: string): string[] {
  try {
    return readdirSync(folder).sort();
  } catch {
    return [];
  }
}

function artifactFoldersIn(folder: string): string[] {
  const hasLog = (path: string): boolean => isPresent(join(path, artifactFiles.log));
  if (hasLog(folder)) return [folder];
  const id = new RegExp(subagentIdPattern);
  return namesIn(folder)
    .filter((name) => id.test(name))
    .map((name) => join(folder, name))
    .filter(hasLog);
}

function numberedOutputs(folder: string, run: Run): FileResult[] {
  const names = namesIn(folder).filter((name) => v1.snapshotPattern.test(name));
  if (names[0] === undefined) return [];
  const finding: Finding = {
    code: "snapshot-v1",
    ...wholeFile,
    cause: `The folder has numbered outputs of protocol v1: ${listed(names)}. pi-subagentura ${v1.removedIn} and later never read them.`,
    hint: "They are plain Markdown, and stay where they are.",
  };
  return resultOf(join(folder, names[0]), run, (file) => toDiagnostics([finding], file, ""));
}
