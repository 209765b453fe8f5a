export type { Explanation } from "../spec/diagnostics/explanation.ts";
export type { Code } from "../spec/diagnostics/index.ts";
export type { CheckReport, Diagnostic, Severity, TextEdit } from "../spec/generated/check-report.ts";
export type { Comparison } from "../spec/generated/comparison.ts";
export type { CompatDiagnostic, CompatReport } from "../spec/generated/compat-report.ts";
export type { ConvertReport } from "../spec/generated/convert-report.ts";
export type { HostDescription } from "../spec/generated/host-description.ts";
export type { MigrateReport } from "../spec/generated/migrate-report.ts";
export type { CatalogRole, RolesReport } from "../spec/generated/roles-report.ts";
export type { Settings } from "../spec/generated/settings.ts";
export type { CaseResult, Profile, TestReport } from "../spec/generated/test-report.ts";
export type { LaunchedRole, TestRolesReport } from "../spec/generated/test-roles-report.ts";
export { type Host, resolveHost } from "./base/descriptions/resolve-host.ts";
export { explain } from "./base/diagnostics/explain.ts";
export { CannotRunError, UsageError } from "./base/errors.ts";
export {
  check,
  compat,
  convert,
  listRoles,
  migrate,
  roleChecker,
  testAdapter,
  testHost,
  testPack,
  testRoles,
} from "./library.ts";
export type { CompatOptions } from "./live/compat/compat.ts";
export type { TestRolesOptions } from "./live/own-roles/test-roles.ts";
export { compareReports } from "./live/runner/results/compare-reports.ts";
export type { TestHostOptions } from "./live/runner/test-host.ts";
export type { TestOptions } from "./live/runner/test-options.ts";
export type { TestPackOptions } from "./live/runner/test-pack.ts";
export type { ListRolesOptions } from "./static/catalog/list-roles.ts";
export type { CheckOptions } from "./static/check/check.ts";
export type { RoleChecker, RoleReading } from "./static/check/role-checker.ts";
export type { ConvertOptions } from "./static/migrate/convert/convert.ts";
export type { MigrateOptions } from "./static/migrate/migrate.ts";
