import type { Profile, TestReport } from "../../spec/generated/test-report.ts";
import { UsageError } from "../base/errors.ts";
import { printableJson } from "../base/printable.ts";
import type { TestOptions } from "../live/runner/test-options.ts";
import { type TestFormat, testRenderers } from "../report/renderers.ts";
import { testRolesText } from "../report/test-roles-text.ts";
import { savedTraceOf } from "../report/timeline/read-traces.ts";
import { commandLine, conclude, print, terminalColors, withProgress } from "./output.ts";
import { testRolesVerdict } from "./verdicts.ts";

interface TestFlags {
  format: TestFormat;
  verbose?: boolean;
  revision?: string;
  cases?: string[];
  withSuite?: boolean;
  boundaries?: boolean;
  generate?: number;
  seed?: number;
  saveTo?: string;
  jobs?: number;
  profile?: Profile[];
  filter?: string[];
  baseline?: string;
  updateBaseline?: boolean;
  strict?: boolean;
  keep?: boolean;
  lastFailed?: boolean;
  rediscover?: boolean;
  trace?: string;
  timeout?: number;
  pi?: string;
  description?: string;
  draft?: string;
  learn?: boolean;
  with?: string[];
}

export async function hostAction(operands: string[], flags: TestFlags): Promise<void> {
  // commander drops the "--" that parts the folder from the adapter's command.
  const dashes = process.argv.indexOf("--");
  const adapter = dashes === -1 ? [] : process.argv.slice(dashes + 1);
  const [dir = ".", extra] = operands.slice(0, operands.length - adapter.length);
  if (extra !== undefined) {
    throw new UsageError(
      `test host takes one folder, and also got ${extra}. An adapter command goes after "--".`,
    );
  }
  const { testHost } = await import("../live/runner/test-host.ts");
  const { description, draft, learn, rediscover } = flags;
  await run(["host", dir], adapter, flags, (options) =>
    testHost(dir, { ...options, description, draft, learn, rediscover, adapter }),
  );
}

export async function packAction(dir: string, flags: TestFlags): Promise<void> {
  const { testPack } = await import("../live/runner/test-pack.ts");
  const eventHost = process.env.PI_HERDR_AGENTS_HOST || undefined;
  await run(["pack", dir], [], flags, (options) =>
    testPack(dir, { ...options, with: flags.with, eventHost }),
  );
}

export async function combinationsAction(flags: TestFlags): Promise<void> {
  const { testCombinations } = await import("../live/runner/test-combinations.ts");
  const fromEnvironment = process.env.PI_HERDR_AGENTS_HOST;
  const others = flags.with ?? (fromEnvironment ? [fromEnvironment] : []);
  await run(["combinations"], [], { ...flags, with: others, verbose: true }, (options) =>
    testCombinations({ ...options, with: others }),
  );
}

export async function adapterAction(command: string[], flags: TestFlags): Promise<void> {
  const { testAdapter } = await import("../live/runner/test-adapter.ts");
  await run(["adapter"], command, flags, (options) => testAdapter(command, options));
}

async function run(
  words: string[],
  adapter: string[],
  flags: TestFlags,
  test: (options: TestOptions) => Promise<TestReport>,
): Promise<void> {
  const { baseline, updateBaseline, strict, pi, timeout, format, verbose = false } = flags;
  const { revision, cases, boundaries, generate, seed, saveTo, jobs } = flags;
  const options = {
    baseline,
    updateBaseline,
    strict,
    pi,
    profiles: flags.profile,
    filters: flags.filter,
    keepScratch: flags.keep,
    trace: flags.trace,
    remember: true,
    lastFailed: flags.lastFailed,
    timed: format === "junit" || verbose,
    revision,
    caseFiles: cases,
    withSuite: flags.withSuite,
    boundaries,
    generate,
    seed,
    saveTo,
    jobs,
  };
  const report = await withProgress((onCase) =>
    test({ ...options, timeoutMs: timeout && timeout * 1000, onCase }),
  );

  // Without these, a rerun of one result would not find it.
  const kept = {
    pi,
    description: flags.description,
    with: flags.with,
    profile: flags.profile,
    timeout,
    revision,
    cases,
    generate,
    seed,
    "save-to": saveTo,
  };
  for (const result of report.results) {
    if (result.evidence)
      result.rerun = rerunCommand(
        ["test", ...words, ...(flags.withSuite ? ["--with-suite"] : [])],
        { ...kept, filter: result.id },
        adapter,
      );
  }
  print(testRenderers[format](report, { colors: terminalColors(), verbose, traceOf: savedTraceOf(".") }));
  process.exitCode = report.summary.exitCode;
}

type FlagValue = string | number | string[] | undefined;

/** A command line, safe to paste into a shell, that runs one case again. */
function rerunCommand(words: string[], flags: Record<string, FlagValue>, adapter: string[]): string {
  const options = Object.entries(flags).flatMap(([name, value]) =>
    [value ?? []].flat().flatMap((each) => [`--${name}`, String(each)]),
  );
  return commandLine([...words, ...options, ...(adapter.length > 0 ? ["--", ...adapter] : [])]);
}

interface TestRolesFlags {
  agentDir?: string;
  cwd?: string;
  approve?: boolean;
  strict?: boolean;
  pi?: string;
  timeout?: number;
  trace?: string;
  format: string;
}

export async function testRolesAction(
  names: string[],
  { timeout, format, strict, ...flags }: TestRolesFlags,
): Promise<void> {
  const { testRoles } = await import("../live/own-roles/test-roles.ts");
  process.stderr.write("This runs your extensions, on a copy of your set-up without its credentials.\n");
  const report = await withProgress((onRole) =>
    testRoles({ ...flags, names, timeoutMs: timeout && timeout * 1000, onRole }),
  );
  print(format === "json" ? printableJson(report) : testRolesText(report, terminalColors()));
  conclude(testRolesVerdict(report, strict), format);
}
