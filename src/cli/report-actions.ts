import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import type { TestReport } from "../../spec/generated/test-report.ts";
import { validateTestReport } from "../../spec/generated/validators/test-report.ts";
import { messageOf, UsageError } from "../base/errors.ts";
import { readDocument } from "../base/formats/read-document.ts";
import { printable, printableJson } from "../base/printable.ts";
import { compareReports, comparisonDoubt } from "../live/runner/results/compare-reports.ts";
import { comparisonText } from "../report/comparison-text.ts";
import { matrixFiles } from "../report/matrix/files.ts";
import { type TestFormat, testRenderers } from "../report/renderers.ts";
import { conclude, print, terminalColors } from "./output.ts";
import { compareVerdict } from "./verdicts.ts";

const readReport = (file: string): TestReport => readDocument(file, validateTestReport);

export function reportAction(
  file: string,
  { format, verbose = false }: { format: TestFormat; verbose?: boolean },
): void {
  print(testRenderers[format](readReport(file), { colors: terminalColors(), verbose }));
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
  for (const [name, content] of matrixFiles(reports.map(readReport))) {
    try {
      mkdirSync(out, { recursive: true });
      writeFileSync(join(out, name), content);
    } catch (error) {
      throw new UsageError(`Cannot write ${join(out, name)}: ${messageOf(error)}`);
    }
    print(printable(join(out, name)));
  }
}
