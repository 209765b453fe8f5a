import type { CompatReport } from "../../spec/generated/compat-report.ts";
import type { TestReport } from "../../spec/generated/test-report.ts";
import type { compatFormats, testFormats } from "../../spec/report-formats.ts";
import { printableJson } from "../base/printable.ts";
import { compatText } from "./compat-text.ts";
import type { Colors } from "./diagnostics-text.ts";
import { githubAnnotations } from "./github-annotations.ts";
import { sarif } from "./sarif.ts";
import { testJunit } from "./test-junit.ts";
import { testMarkdown } from "./test-markdown.ts";
import { type TextOptions, testReportText } from "./test-text.ts";
import { testPage } from "./timeline/pages.ts";
import type { TraceOf } from "./timeline/read-traces.ts";

export type TestFormat = (typeof testFormats)[number];
export type CompatFormat = (typeof compatFormats)[number];

export const testRenderers: Record<
  TestFormat,
  (report: TestReport, options: TextOptions & { traceOf: TraceOf }) => string
> = {
  text: testReportText,
  json: printableJson,
  junit: testJunit,
  markdown: testMarkdown,
  html: testPage,
};

export const compatRenderers: Record<CompatFormat, (report: CompatReport, colors: Colors) => string> = {
  text: compatText,
  json: printableJson,
  sarif,
  github: githubAnnotations,
};
