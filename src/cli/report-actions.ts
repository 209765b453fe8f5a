import { mkdirSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import type { TestReport } from "../../spec/generated/test-report.ts";
import { validateTestReport } from "../../spec/generated/validators/test-report.ts";
import { messageOf, UsageError } from "../base/errors.ts";
import { isFolder } from "../base/files/paths.ts";
import { readData, readDocument } from "../base/formats/read-document.ts";
import { validated } from "../base/formats/schema-problems.ts";
import { printable, printableJson } from "../base/printable.ts";
import { selectCases } from "../live/runner/cases/plan-cases.ts";
import { compareReports, comparisonDoubt } from "../live/runner/results/compare-reports.ts";
import { comparisonText } from "../report/comparison-text.ts";
import { matrixFiles } from "../report/matrix/files.ts";
import { readSavedReport } from "../report/matrix/rows.ts";
import { type TestFormat, testRenderers } from "../report/renderers.ts";
import { tracesPage } from "../report/timeline/pages.ts";
import {
  asTrace,
  isMeantAsTrace,
  maxTraceMiB,
  type SavedTrace,
  savedTraceOf,
  tracesIn,
} from "../report/timeline/read-traces.ts";
import { timelinesText } from "../report/timeline/text.ts";
import { conclude, print, terminalColors } from "./output.ts";
import { compareVerdict } from "./verdicts.ts";

const readReport = (file: string): TestReport => readDocument(file, validateTestReport);

interface ReportFlags {
  format: TestFormat;
  verbose?: boolean;
  filter?: string[];
}

export function reportAction(path: string, flags: ReportFlags): void {
  const { format, verbose = false, filter } = flags;
  if (isFolder(path)) {
    const { traces, problems } = tracesIn(path);
    if (traces.length > 0) printTraces(traces, flags);
    else problems.push(`${path} holds no trace. rolecall test saves them with --trace DIR.`);
    if (problems.length > 0) throw new UsageError(problems.join("\n"));
    return;
  }
  const data = readData(path, maxTraceMiB);
  if (isMeantAsTrace(data)) {
    printTraces([{ file: path, trace: asTrace(data, path) }], flags);
    return;
  }
  const report = validated(data, validateTestReport, path);
  if (filter) throw new UsageError(`--filter chooses among traces, and ${path} is a test report.`);
  const traceOf = savedTraceOf(dirname(path));
  print(testRenderers[format](report, { colors: terminalColors(), verbose, traceOf }));
}

function printTraces(all: SavedTrace[], { format, verbose = false, filter = [] }: ReportFlags): void {
  if (format !== "text" && format !== "html")
    throw new UsageError(`Traces are shown as text or html, and not as ${format}.`);
  const named = all.flatMap((saved) =>
    [saved.trace.title, ...(saved.trace.results ?? []).map(({ id }) => id)].map((id) => ({ id, saved })),
  );
  const traces = [...new Set(selectCases(named, filter).map(({ saved }) => saved))];
  print(
    format === "html" ? tracesPage(traces) : timelinesText(traces, { colors: terminalColors(), verbose }),
  );
}

export function compareAction(
  earlier: string,
  later: string,
  { strict, format }: { strict?: boolean; format: string },
): void {
  const [before, after] = [readReport(earlier), readReport(later)];
  const comparison = compareReports(before, after);
  print(format === "json" ? printableJson(comparison) : comparisonText(comparison, terminalColors()));
  conclude(compareVerdict(comparison, comparisonDoubt(before, after, strict), strict), format);
}

export function matrixAction(reports: string[], { out }: { out: string }): void {
  for (const [name, content] of matrixFiles(reports.map(readSavedReport))) {
    try {
      mkdirSync(out, { recursive: true });
      writeFileSync(join(out, name), content);
    } catch (error) {
      throw new UsageError(`Cannot write ${join(out, name)}: ${messageOf(error)}`);
    }
    print(printable(join(out, name)));
  }
}
