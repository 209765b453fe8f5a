import { join } from "node:path";
import { artifactFiles, artifactLimits } from "../../spec/profiles/artifacts/protocol.ts";
import type { CompletionEvent, SnapshotReference } from "../generated/completion-event.ts";
import { entryAt, makeFolder, NotAFile, readBounded, replaceFile, sha256, TooLarge } from "./files.ts";
import { codeOf } from "./problem.ts";

const { snapshotBytes } = artifactLimits;

export type SnapshotFault =
  "elsewhere" | "linked-folder" | "missing" | "not-a-file" | "unreadable" | "length" | "hash";

export function snapshotPath(folder: string, eventId: string): string {
  return join(folder, artifactFiles.snapshots, `${eventId}.md`);
}

export function readStaging(folder: string): Buffer | undefined {
  return readBounded(join(folder, artifactFiles.staging), snapshotBytes);
}

/** Freezes `output.md`. Output that cannot be used is recorded as such; a failure to write throws. */
export function takeSnapshot(
  folder: string,
  eventId: string,
): Pick<CompletionEvent, "output" | "outputError"> {
  let content: Buffer;
  try {
    content = readStaging(folder) ?? Buffer.alloc(0);
  } catch (error) {
    if (error instanceof TooLarge)
      return {
        outputError: { code: "output_too_large", bytes: error.bytes, maxBytes: snapshotBytes as 1048576 },
      };
    // Any other failure may pass, and the output would be given up for nothing.
    if (!(error instanceof NotAFile) && codeOf(error) !== "EACCES") throw error;
    const isUnsafe = !(error instanceof NotAFile) || isLink(join(folder, artifactFiles.staging));
    const why = isUnsafe ? "could not be read safely" : "is not a regular file";
    return { outputError: { code: "output_unavailable", message: `${artifactFiles.staging} ${why}` } };
  }
  const snapshots = join(folder, artifactFiles.snapshots);
  makeFolder(snapshots);
  if (isLink(snapshots))
    return { outputError: { code: "output_unavailable", message: `${artifactFiles.snapshots} is a link` } };
  const path = snapshotPath(folder, eventId);
  replaceFile(path, content);
  return { output: { path, bytes: content.length, sha256: sha256(content) } };
}

/** The bytes that a completion vouches for, or why they cannot be trusted. Nothing outside the folder is opened. */
export function readSnapshot(
  folder: string,
  eventId: string,
  output: SnapshotReference,
): Buffer | SnapshotFault {
  const path = snapshotPath(folder, eventId);
  if (output.path !== path) return "elsewhere";
  return hasLinkedSnapshots(folder) ? "linked-folder" : readVerified(path, output);
}

export function hasLinkedSnapshots(folder: string): boolean {
  return isLink(join(folder, artifactFiles.snapshots));
}

export function readVerified(path: string, output: SnapshotReference): Buffer | SnapshotFault {
  try {
    const content = readBounded(path, snapshotBytes);
    if (!content) return "missing";
    if (content.length !== output.bytes) return "length";
    return sha256(content) === output.sha256.toLowerCase() ? content : "hash";
  } catch (error) {
    return error instanceof TooLarge ? "length" : error instanceof NotAFile ? "not-a-file" : "unreadable";
  }
}

function isLink(path: string): boolean {
  return entryAt(path)?.isSymbolicLink() === true;
}
