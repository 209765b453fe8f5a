import { basename, join } from "node:path";
import {
  artifactFiles,
  artifactLayout,
  subagentIdPattern,
  v1,
} from "../../../../spec/profiles/artifacts/protocol.ts";
import { type Finding, wholeFile } from "../../../base/diagnostics/finding.ts";
import { toDiagnostics } from "../../../base/diagnostics/to-diagnostics.ts";
import { isFolder, isPresent, namesIn } from "../../../base/files/paths.ts";
import { listed } from "../../../base/phrases.ts";
import { type FileResult, type Kind, type Run, resultOf } from "../kind.ts";

/** An event log, an artifact folder, or a folder above artifact folders. */
export const eventsKind: Kind = {
  // A folder's output.md is no role.
  ownsFolders: true,
  takes(path, isFolderPath) {
    if (!isFolderPath) return /\.ndjson$/i.test(path) || /^events\b.*\.jsonl$/i.test(basename(path));
    const isProject = ["package.json", ".git", ".pi"].some((name) => isPresent(join(path, name)));
    return !isProject && artifactFoldersIn(path).length > 0;
  },
  async check(paths, run) {
    const { auditLog } = await import("../artifacts/audit-log.ts");
    const { beforeV2 } = await import("../artifacts/before-v2.ts");
    const ofLog = (path: string): FileResult[] =>
      resultOf(path, run, (file) => beforeV2(run, "event-v1", file) ?? auditLog(path, file));
    return paths.flatMap((path) =>
      isFolder(path) && basename(path) !== artifactFiles.log
        ? artifactFoldersIn(path).flatMap((folder) => [
            ...ofLog(join(folder, artifactFiles.log)),
            ...ofNumberedOutputs(folder, run),
          ])
        : ofLog(path),
    );
  },
};

function artifactFoldersIn(folder: string): string[] {
  const has = (path: string, name: string): boolean => isPresent(join(path, name));
  const isArtifact = (path: string): boolean =>
    has(path, artifactFiles.log) || has(path, artifactFiles.owner);
  if (isArtifact(folder)) return [folder];
  const id = new RegExp(subagentIdPattern);
  return [folder, ...artifactRootsBelow(folder)].flatMap((root) =>
    namesIn(root)
      .filter((name) => id.test(name))
      .map((name) => join(root, name))
      .filter(isArtifact),
  );
}

/** Only by a host's own layout, since the roles of a folder that is taken go unchecked. */
function artifactRootsBelow(folder: string): string[] {
  const { projects, children } = artifactLayout;
  const home = basename(folder) === projects ? folder : join(folder, projects);
  const mayHoldRoles = (name: string): boolean =>
    name !== children && (name.endsWith(".md") || isFolder(join(folder, name)));
  const isOwn = isFolder(join(folder, children)) && !namesIn(folder).some(mayHoldRoles);
  return [...(isOwn ? [folder] : []), ...namesIn(home).map((name) => join(home, name))].map((each) =>
    join(each, children),
  );
}

export const numberedOutputs = (folder: string): string[] =>
  namesIn(folder).filter((name) => v1.snapshotPattern.test(name));

function ofNumberedOutputs(folder: string, run: Run): FileResult[] {
  const names = numberedOutputs(folder);
  if (names[0] === undefined) return [];
  const finding: Finding = {
    code: "snapshot-v1",
    ...wholeFile,
    cause: `The folder has numbered outputs of protocol v1: ${listed(names)}. pi-subagentura ${v1.removedIn} and later never read them.`,
    hint: "They are plain Markdown, and stay where they are.",
  };
  return resultOf(join(folder, names[0]), run, (file) => toDiagnostics([finding], file, ""));
}
