// The public functions that take options. A caller in JavaScript has no compiler to catch a wrong key.
import { only } from "./base/options.ts";
import * as compatibility from "./live/compat/compat.ts";
import * as ownRoles from "./live/own-roles/test-roles.ts";
import * as cases from "./live/runner/cases/export-cases.ts";
import * as adapter from "./live/runner/test-adapter.ts";
import * as host from "./live/runner/test-host.ts";
import * as pack from "./live/runner/test-pack.ts";
import * as registering from "./report/register-tests.ts";
import * as catalog from "./static/catalog/list-roles.ts";
import * as checking from "./static/check/check.ts";
import * as checker from "./static/check/role-checker.ts";
import * as conversion from "./static/migrate/convert/convert.ts";
import * as migration from "./static/migrate/migrate.ts";

const places = { cwd: true, agentDir: true, home: true } as const;
const reading = { ...places, hosts: true, config: true } as const;
const gating = { baseline: true, updateBaseline: true } as const;
const live = { pi: true, timeoutMs: true } as const;
const choosing = { filters: true, revision: true, boundaries: true, profiles: true } as const;
const testing = {
  ...gating,
  ...live,
  ...choosing,
  caseFiles: true,
  withSuite: true,
  generate: true,
  seed: true,
  saveTo: true,
  jobs: true,
  strict: true,
  timed: true,
  keepScratch: true,
  trace: true,
  remember: true,
  lastFailed: true,
  onCase: true,
} as const;

export const check: typeof checking.check = async (options) =>
  checking.check(
    only(options, {
      ...reading,
      ...gating,
      paths: true,
      kind: true,
      fix: true,
      diff: true,
      allowEmpty: true,
      strict: true,
    }),
  );

export const roleChecker: typeof checker.roleChecker = async (file, options) =>
  checker.roleChecker(file, only(options, reading));

export const listRoles: typeof catalog.listRoles = async (options) =>
  catalog.listRoles(only(options, { ...places, host: true, packs: true }));

export const migrate: typeof migration.migrate = async (options) =>
  migration.migrate(
    only(options, { ...places, path: true, host: true, write: true, access: true, chooseAccess: true }),
  );

export const convert: typeof conversion.convert = async (options) =>
  conversion.convert(
    only(options, {
      paths: true,
      from: true,
      to: true,
      out: true,
      models: true,
      tools: true,
      force: true,
      cwd: true,
    }),
  );

export const compat: typeof compatibility.compat = async (locations, options) =>
  compatibility.compat(
    locations,
    only(options, {
      ...live,
      parentOnly: true,
      withSettings: true,
      agentDir: true,
      cwd: true,
      trustProject: true,
    }),
  );

export const testRoles: typeof ownRoles.testRoles = async (options) =>
  ownRoles.testRoles(
    only(options, { ...places, ...live, names: true, approve: true, trace: true, onRole: true }),
  );

export const testHost: typeof host.testHost = async (location, options) =>
  host.testHost(
    location,
    only(options, {
      ...testing,
      description: true,
      draft: true,
      learn: true,
      rediscover: true,
      adapter: true,
    }),
  );

export const testPack: typeof pack.testPack = async (location, options) =>
  pack.testPack(location, only(options, { ...testing, with: true, eventHost: true }));

export const testAdapter: typeof adapter.testAdapter = async (command, options) =>
  adapter.testAdapter(command, only(options, testing));

export const exportCases: typeof cases.exportCases = (options) =>
  cases.exportCases(only(options, { ...choosing, subject: true }));

export const registerTests: typeof registering.registerTests = (test, report, options) =>
  registering.registerTests(test, report, only(options, { strict: true }));
