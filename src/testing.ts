export type { CaseResult, TestReport } from "../spec/generated/test-report.ts";
export { exportCases, registerTests, testAdapter, testHost, testPack } from "./library.ts";
export { startPi } from "./live/own-tests/start-pi.ts";
export type * from "./live/own-tests/types.ts";
export type { ExportOptions } from "./live/runner/cases/export-cases.ts";
export type { TestHostOptions } from "./live/runner/test-host.ts";
export type { TestOptions } from "./live/runner/test-options.ts";
export type { TestPackOptions } from "./live/runner/test-pack.ts";
export type { RegisterOptions, TestFunction } from "./report/register-tests.ts";
