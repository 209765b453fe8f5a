import type { TestReport } from "../../spec/generated/test-report.ts";
import { type TestFormat, testRenderers } from "../report/run-renderers.ts";
import { terminalColors } from "./colors.ts";

export interface PrintFlags {
  format: TestFormat;
  verbose?: boolean;
}

export function printTestReport(report: TestReport, { format, verbose = false }: PrintFlags): void {
  const width = Math.min(process.stdout.columns || 110, 160);
  process.stdout.write(`${testRenderers[format](report, { colors: terminalColors(), verbose, width })}\n`);
}
