import { join } from "node:path";
import { artifactFiles, artifactLimits } from "../../spec/profiles/artifacts/protocol.ts";
import { messageOf } from "../catalog/role.ts";
import { type ArtifactEvent, toEvent } from "./event.ts";
import { parseObject } from "./json.ts";
import { LineReader } from "./lines.ts";

interface Offsets {
  startOffset: number;
  endOffset: number;
}

export type ReadIssue =
  | ({ code: "artifact_malformed" } & Offsets)
  | ({ code: "record_too_large"; maxBytes: number } & Offsets)
  | { code: "artifact_unreadable"; message: string };

export interface Batch {
  /** In byte order. */
  records: ({ event: ArtifactEvent } & Offsets)[];
  issues: ReadIssue[];
  /** False once every finished line has been read, or the log cannot be. */
  mayHaveMore: boolean;
}

/** Follows the log of one artifact folder. It never writes. */
export class EventReader {
  private readonly lines: LineReader;

  constructor(folder: string, cursor = 0) {
    this.lines = new LineReader(join(folder, artifactFiles.log), cursor);
  }

  get cursor(): number {
    return this.lines.cursor;
  }

  poll(): Batch {
    const records: Batch["records"] = [];
    const issues: ReadIssue[] = [];
    try {
      const mayHaveMore = this.lines.next({
        line(text, startOffset, endOffset) {
          const row = parseObject(text);
          const event = row && toEvent(row);
          if (event) records.push({ event, startOffset, endOffset });
          else if (issues.length < artifactLimits.issuesPerBatch)
            issues.push({ code: "artifact_malformed", startOffset, endOffset });
        },
        tooLarge(startOffset, endOffset) {
          issues.push({
            code: "record_too_large",
            startOffset,
            endOffset,
            maxBytes: artifactLimits.rowBytes,
          });
        },
      });
      return { records, issues, mayHaveMore };
    } catch (error) {
      return {
        records: [],
        issues: [{ code: "artifact_unreadable", message: messageOf(error) }],
        mayHaveMore: false,
      };
    }
  }

  /** Every event that is new. Throws where the log cannot be read, which must not pass for an empty one. */
  *events(): Generator<ArtifactEvent> {
    for (let mayHaveMore = true; mayHaveMore; ) {
      const batch = this.poll();
      throwIfUnreadable(batch);
      for (const { event } of batch.records) yield event;
      ({ mayHaveMore } = batch);
    }
  }
}

export function throwIfUnreadable({ issues: [issue] }: Batch): void {
  if (issue?.code === "artifact_unreadable")
    throw new Error(`The event log cannot be read: ${issue.message}`);
}
