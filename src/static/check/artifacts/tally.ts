import { type Code, explanations } from "../../../../spec/diagnostics/index.ts";
import type { Diagnostic } from "../../../../spec/generated/check-report.ts";

export interface Place {
  line: number;
  /** In bytes. */
  offset: number;
}

export type Description = Pick<Diagnostic, "message" | "hint"> & Partial<Pick<Diagnostic, "severity">>;

interface Repeats {
  shown: Diagnostic[];
  unshown: number;
  lastLine: number;
  lastOffset: number;
}

const shownRepeats = 5;

/** The faults of one log. The first few of each sort are kept, and the rest only counted. */
export class Tally {
  private readonly file: string;
  private readonly sorts = new Map<string, Repeats>();

  constructor(file: string) {
    this.file = file;
  }

  /** `sort` must come from a fixed set, or memory would grow with the log. */
  add(
    code: Code,
    sort: string,
    { line, offset }: Place,
    describe: () => Description,
    most = shownRepeats,
  ): void {
    const key = `${code} ${sort}`;
    const repeats = this.sorts.get(key) ?? { shown: [], unshown: 0, lastLine: 0, lastOffset: 0 };
    this.sorts.set(key, repeats);
    repeats.lastLine = line;
    repeats.lastOffset = offset;
    if (repeats.shown.length >= most) {
      repeats.unshown++;
      return;
    }
    const { message, severity = explanations[code].severity, hint } = describe();
    const where = { file: this.file, line, column: 1, byteOffset: offset };
    repeats.shown.push({
      severity,
      code,
      message: `At byte ${offset}: ${message}`,
      ...where,
      ...(hint && { hint }),
    });
  }

  diagnostics(): Diagnostic[] {
    return [...this.sorts.values()].flatMap(({ shown, unshown, lastLine, lastOffset }) =>
      shown.map((diagnostic) => {
        if (unshown === 0 || diagnostic !== shown.at(-1)) return diagnostic;
        const more = `${unshown} more like it, the last on line ${lastLine} at byte ${lastOffset}.`;
        return {
          ...diagnostic,
          message: `${diagnostic.message} There ${unshown === 1 ? "is" : "are"} ${more}`,
          repeats: unshown,
        };
      }),
    );
  }
}
