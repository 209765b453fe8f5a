import { isAscii, isUtf8 } from "node:buffer";
import { artifactLimits } from "../../spec/profiles/artifacts/protocol.ts";
import { newline, readAt, withFile } from "./files.ts";
import { codeOf } from "./problem.ts";

/** Offsets are in bytes, and `end` is just past the newline. */
export interface LineVisitor {
  /** Where the line is not valid UTF-8, `text` has U+FFFD for each broken character. */
  line(text: string, start: number, end: number, isValidText: boolean): void;
  tooLarge(start: number, end: number): void;
}

// Reading is synchronous and lines leave as strings, so every reader can use this one.
let window: Buffer | undefined;

/** Reads the finished lines of a growing file. It never parses a fragment, and never holds an oversized line. */
export class LineReader {
  readonly path: string;
  /** Just past the last line that was visited. It is all that needs saving to resume. */
  cursor: number;
  /** There is no newline between the cursor and this, so a poll looks only at new bytes. */
  private searchedTo: number;

  constructor(path: string, cursor = 0) {
    this.path = path;
    this.cursor = cursor;
    this.searchedTo = cursor;
  }

  /** How many bytes of an unfinished last line have been seen. */
  get unfinishedBytes(): number {
    return this.searchedTo - this.cursor;
  }

  /** Visits one batch, and tells whether there was one. A missing file has none; any other failure throws. */
  next(visitor: LineVisitor): boolean {
    const { cursor, searchedTo } = this;
    try {
      return withFile(this.path, (fd, size) => this.readBatch(fd, size, visitor));
    } catch (error) {
      // Even closing can fail, and a caller that drops the batch must get it again.
      Object.assign(this, { cursor, searchedTo });
      if (codeOf(error) === "ENOENT") return false;
      throw error;
    }
  }

  private readBatch(fd: number, size: number, visitor: LineVisitor): boolean {
    if (this.searchedTo > size) {
      this.cursor = Math.min(this.cursor, size);
      this.searchedTo = this.cursor;
    }
    window ??= Buffer.allocUnsafeSlow(artifactLimits.batchBytes);
    for (;;) {
      const from = this.searchedTo;
      const chunk = readAt(fd, from, window.subarray(0, size - from));
      if (chunk.length === 0) return false;
      this.searchedTo = from + chunk.length;
      const finished = chunk.lastIndexOf(newline) + 1;
      if (finished === 0) continue;
      let carried = 0;
      if (from > this.cursor) {
        carried = chunk.indexOf(newline) + 1;
        visitCarried(fd, this.cursor, from + carried, visitor);
      }
      visitLines(chunk.subarray(carried, finished), from + carried, visitor);
      this.cursor = from + finished;
      return true;
    }
  }
}

/** A line that began before the latest chunk. */
function visitCarried(fd: number, start: number, end: number, visitor: LineVisitor): void {
  if (end - start - 1 > artifactLimits.rowBytes) visitor.tooLarge(start, end);
  else visitLines(readAt(fd, start, Buffer.allocUnsafe(end - start)), start, visitor);
}

function visitLines(bytes: Buffer, offset: number, visitor: LineVisitor): void {
  (isAscii(bytes) ? visitAscii : visitUtf8)(bytes, offset, visitor);
}

// In ASCII a character is a byte, so the whole batch can be decoded at once.
function visitAscii(bytes: Buffer, offset: number, visitor: LineVisitor): void {
  const text = bytes.toString("latin1");
  for (let start = 0; ; ) {
    const end = text.indexOf("\n", start);
    if (end === -1) return;
    visitor.line(text.slice(start, end), offset + start, offset + end + 1, true);
    start = end + 1;
  }
}

function visitUtf8(bytes: Buffer, offset: number, visitor: LineVisitor): void {
  const isAllValid = isUtf8(bytes);
  for (let start = 0; ; ) {
    const end = bytes.indexOf(newline, start);
    if (end === -1) return;
    const isValidText = isAllValid || isUtf8(bytes.subarray(start, end));
    visitor.line(bytes.toString("utf8", start, end), offset + start, offset + end + 1, isValidText);
    start = end + 1;
  }
}
