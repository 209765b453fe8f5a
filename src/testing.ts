export type { CaseResult, TestReport } from "../spec/generated/test-report.ts";
export { type RegisterOptions, registerTests, type TestFunction } from "./report/register-tests.ts";
export { type ExportOptions, exportCases } from "./runner/cases/export-cases.ts";
export { testAdapter } from "./runner/test-adapter.ts";
export { type TestHostOptions, testHost } from "./runner/test-host.ts";
export type { TestOptions } from "./runner/test-options.ts";
export { type TestPackOptions, testPack } from "./runner/test-pack.ts";
