import { realpathSync } from "node:fs";
import { normalize, sep } from "node:path";
import type { CompletionEvent } from "../../../../reference/artifacts/index.ts";
import {
  hasLinkedSnapshots,
  readVerified,
  snapshotFaults,
  snapshotPath,
} from "../../../../reference/artifacts/index.ts";
import type { Code } from "../../../../spec/diagnostics/index.ts";
import { artifactFiles } from "../../../../spec/profiles/artifacts/protocol.ts";
import type { Place, Tally } from "./tally.ts";

const longestShownPath = 200;

/** Verifies each completion's snapshot. It opens no file outside the folder, whatever a row says. */
export class SnapshotAudit {
  private readonly folder: string;
  private readonly tally: Tally;
  private readonly isLinked: boolean;
  /** The folder that the latest row named, which is nearly always the one that the next will. */
  private named: { folder: string; isOwn: boolean };

  constructor(folder: string, tally: Tally) {
    this.folder = folder;
    this.tally = tally;
    this.isLinked = hasLinkedSnapshots(folder);
    this.named = { folder, isOwn: true };
  }

  observe({ eventId, output, outputError }: CompletionEvent, place: Place): void {
    const name = `${artifactFiles.snapshots}/${eventId}.md`;
    const report = (code: Code, sort: string, cause: string, hint?: string, most?: number): void =>
      this.tally.add(
        code,
        sort,
        place,
        () => ({ message: `${cause}, so a host returns no output for this turn.`, hint }),
        most,
      );
    if (!output) {
      if (outputError)
        this.tally.add("snapshot-missing", "declared", place, () => ({
          severity: "info",
          message: `The writer could take no snapshot of this turn (${outputError.code}).`,
        }));
      return;
    }

    const shownPath = (): string => JSON.stringify(output.path.slice(0, longestShownPath));
    // The log may come from another system than this one.
    const separator = /^([A-Za-z]:|\\\\)/.test(output.path) ? "\\" : "/";
    if (!output.path.endsWith(`/${name}`.replaceAll("/", separator))) {
      report(
        "snapshot-outside",
        "other-file",
        `The snapshot's path is ${shownPath()}, and not this folder's ${name}`,
      );
      return;
    }
    const namedFolder = output.path.slice(0, -name.length - 1);
    if (!this.isOwn(namedFolder)) {
      const hint =
        "If the folder was moved or copied, put it back. The snapshots that are here were checked all the same.";
      report(
        "snapshot-outside",
        "moved",
        `The snapshot's path is ${shownPath()}, which is not in this folder as a host spells it`,
        hint,
        1,
      );
    }
    if (this.isLinked) {
      report("snapshot-outside", "link", `${artifactFiles.snapshots} is a link`, "Make it a real folder.", 1);
      return;
    }
    const fault = readVerified(snapshotPath(this.folder, eventId), output);
    if (typeof fault !== "string") return;
    const code = fault === "length" || fault === "hash" ? "snapshot-altered" : "snapshot-missing";
    report(code, fault, `${name} fails its check: ${snapshotFaults[fault]}`);
  }

  /** The user may have reached the folder by another way than its host did. */
  private isOwn(folder: string): boolean {
    if (folder !== this.named.folder)
      this.named = { folder, isOwn: folder === this.folder || isSameFolder(folder, this.folder) };
    return this.named.isOwn;
  }
}

function isSameFolder(named: string, own: string): boolean {
  // A host compares paths as text with one that it has joined, which has no "." or ".." and no doubled slash.
  if (normalize(`${named}/x`) !== `${named}${sep}x`) return false;
  // A relative path is nobody's folder, and resolving a network path would reach for the network.
  if (!/^(\/(?![\\/])|[A-Za-z]:[\\/])/.test(named)) return false;
  try {
    return realpathSync.native(named) === realpathSync.native(own);
  } catch {
    return false;
  }
}
