import { dirname } from "node:path";
import { getBOMEncoding } from "@exodus/bytes/encoding-lite.js";
import {
  codeOf,
  LineReader,
  type LineVisitor,
  type OnChange,
  parseObject,
  readAt,
  toEvent,
  withFile,
} from "../../../../reference/artifacts/index.ts";
import { validateConsumptionReceipt } from "../../../../reference/delivery/index.ts";
import type { Diagnostic } from "../../../../spec/generated/check-report.ts";
import { artifactLimits } from "../../../../spec/profiles/artifacts/protocol.ts";
import { messageOf } from "../../../base/errors.ts";
import { quoted } from "../../../base/phrases.ts";
import { reportBadRow } from "./bad-row.ts";
import { SnapshotAudit } from "./snapshot-audit.ts";
import { type Place, Tally } from "./tally.ts";
import { TurnAudit } from "./turn-audit.ts";

const headBytes = 16 * 1024;
const start: Place = { line: 1, offset: 0 };

const changeWords = {
  set: "is missing or wrong, and a host sets it",
  cut: "is too long, and a host cuts it",
  dropped: "is unknown or invalid here, and a host drops it",
};

/** Reads a log once, in bounded memory, with the reader that the reference host uses. */
export function auditLog(path: string, file: string): Diagnostic[] {
  const tally = new Tally(file);
  try {
    const foreignForm = foreignFormOf(withFile(path, (fd) => readAt(fd, 0, Buffer.alloc(headBytes))));
    if (foreignForm) {
      const message = `The log ${foreignForm}, so a host finds no row in it.`;
      tally.add("event-encoding", "file", start, () => ({
        message,
        hint: "Write UTF-8, with a line feed after each row.",
      }));
    } else {
      const [reader, audit] = [new LineReader(path), new RowAudit(dirname(path), tally)];
      while (reader.next(audit));
      audit.finish(reader);
    }
  } catch (error) {
    if (codeOf(error) === "ENOENT")
      tally.add("log-unfinished", "", start, () => ({
        message: "There is no log yet. A host waits for it.",
      }));
    else
      tally.add("file-unreadable", "", start, () => ({
        message: `The log cannot be read: ${messageOf(error)}`,
      }));
  }
  return tally.diagnostics();
}

function foreignFormOf(head: Buffer): string | undefined {
  if (getBOMEncoding(head)?.startsWith("utf-16")) return "is UTF-16 or UTF-32";
  if (/^\[\r?\n\s*\{/.test(head.toString("latin1", 0, 64))) return "is one indented JSON list";
  if (head[0] === 0x1f && head[1] === 0x8b) return "is compressed with gzip";
  return !head.includes("\n") && head.includes("}\r{")
    ? "has only carriage returns between its rows"
    : undefined;
}

class RowAudit implements LineVisitor {
  private readonly tally: Tally;
  private readonly turns: TurnAudit;
  private readonly snapshots: SnapshotAudit;
  /** The current line. One object serves them all, since a log may have millions. */
  private readonly place: Place = { line: 0, offset: 0 };
  private isReceiptLedger = false;

  constructor(folder: string, tally: Tally) {
    this.tally = tally;
    this.turns = new TurnAudit(tally);
    this.snapshots = new SnapshotAudit(folder, tally);
  }

  line(line: string, offset: number, _end: number, isValidText: boolean): void {
    const place = this.advance(offset);
    const text = offset === 0 ? this.withoutMark(line) : line;
    if (!isValidText)
      this.tally.add("event-encoding", "torn", place, () => ({
        message:
          "The line is not valid UTF-8: a character is torn, or in another encoding. A host puts U+FFFD in its place.",
      }));
    const row = parseObject(text);
    const event = row && toEvent(row, this.onChange);
    if (event) {
      this.turns.observe(event, place);
      if (event.type === "completion") this.snapshots.observe(event, place);
      return;
    }
    // The receipt ledger is NDJSON too, and its schemaVersion 1 is current.
    if (offset === 0) this.isReceiptLedger = validateConsumptionReceipt(row);
    if (!this.isReceiptLedger) reportBadRow(this.tally, text, row, place);
    else if (!validateConsumptionReceipt(row))
      this.tally.add("event-invalid", "receipt", place, () => ({
        message: `This is a ledger of receipts, and ${quoted(text)} is not one.`,
      }));
  }

  tooLarge(offset: number, end: number): void {
    this.reportTooLarge(this.advance(offset), `${end - offset - 1} bytes`);
  }

  finish({ cursor, unfinishedBytes }: LineReader): void {
    this.turns.finish();
    if (unfinishedBytes > artifactLimits.rowBytes)
      this.reportTooLarge(this.advance(cursor), `${unfinishedBytes} bytes and no end yet`);
    else if (unfinishedBytes > 0)
      this.tally.add("log-unfinished", "", this.advance(cursor), () => ({
        message: `The last ${unfinishedBytes} bytes have no newline yet, and were not checked. A host waits for it too.`,
      }));
  }

  private readonly onChange: OnChange = (key, change) =>
    this.tally.add("event-normalised", change, this.place, () => ({
      message: `The row's ${quoted(key)} ${changeWords[change]}.`,
    }));

  private advance(offset: number): Place {
    this.place.line++;
    this.place.offset = offset;
    return this.place;
  }

  /** The row is checked without it, or its loss would echo as faults of its turn. */
  private withoutMark(line: string): string {
    if (!line.startsWith("\ufeff")) return line;
    const message = "The log starts with a byte order mark, so a host skips its first row.";
    this.tally.add("event-encoding", "mark", start, () => ({
      message,
      hint: "Write UTF-8 without the mark.",
    }));
    return line.slice(1);
  }

  private reportTooLarge(place: Place, size: string): void {
    this.tally.add("event-too-large", "", place, () => ({
      message: `The line has ${size}, and the limit is ${artifactLimits.rowBytes}. A host skips it, and delivers an error in its place.`,
      hint: "Put output in a snapshot, and keep a row's texts short.",
    }));
  }
}
