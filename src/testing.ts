export type { CaseResult, TestReport } from "../spec/generated/test-report.ts";
export { type ExportOptions, exportCases } from "./live/runner/cases/export-cases.ts";
export { testAdapter } from "./live/runner/test-adapter.ts";
export { type TestHostOptions, testHost } from "./live/runner/test-host.ts";
export type { TestOptions } from "./live/runner/test-options.ts";
export { type TestPackOptions, testPack } from "./live/runner/test-pack.ts";
export { type RegisterOptions, registerTests, type TestFunction } from "./report/register-tests.ts";
