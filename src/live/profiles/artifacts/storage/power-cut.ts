import { basename, dirname } from "node:path";
import type { DiskCall } from "../../../../../spec/generated/operations.ts";

export const canSyncFolders: boolean = process.platform !== "win32";

/** What a power cut after these calls could lose of `path`, or of the files directly in it. */
function lossesAfter(calls: DiskCall[], path: string): string[] {
  const [written, unsyncedContent, unsyncedNames] = [new Set<string>(), new Set<string>(), new Set<string>()];
  for (const { call, path, from = "" } of calls) {
    if (call === "write") for (const files of [written, unsyncedContent]) files.add(path);
    if (call === "sync") unsyncedContent.delete(path);
    if (canSyncFolders && (call === "create" || from)) unsyncedNames.add(path);
    if (written.has(from)) written.add(path);
    if (unsyncedContent.has(from)) unsyncedContent.add(path);
    if (call === "rename" || call === "remove") written.delete(from || path);
    if (call === "sync-folder")
      for (const name of unsyncedNames) if (dirname(name) === path) unsyncedNames.delete(name);
  }
  const files = [...written].filter((file) => file === path || dirname(file) === path);
  if (files.length === 0) return [`nothing has been written to ${basename(path)}`];
  return files.flatMap((file) => [
    ...(unsyncedContent.has(file) ? [`the content of ${file} is not synced`] : []),
    ...withFolders(file)
      .filter((name) => unsyncedNames.has(name))
      .map((name) => `the folder that holds ${name} is not synced`),
  ]);
}

function withFolders(path: string): string[] {
  return path === dirname(path) ? [] : [path, ...withFolders(dirname(path))];
}

/** Each path must be safe before the last write to the next, and the last one at the end. */
export function powerCutProblems(calls: DiskCall[], paths: string[]): string[] {
  return paths.flatMap((path, index) => {
    const next = paths[index + 1];
    const cut = next ? calls.findLastIndex((each) => each.call === "write" && each.path === next) : undefined;
    const when = next ? `When ${basename(next)} is written` : "When the host answers";
    return lossesAfter(calls.slice(0, cut), path).map((loss) => `${when}, ${loss}.`);
  });
}
