import type { Profile, TestReport } from "../../spec/generated/test-report.ts";
import { UsageError } from "../errors.ts";
import type { TestOptions } from "../runner/test-options.ts";
import { type PrintFlags, printTestReport } from "./print-test-report.ts";
import { withProgress } from "./progress.ts";
import { rerunCommand } from "./rerun-command.ts";
import { type SuiteFlags, suiteFlagsToKeep, suiteOptionsOf } from "./suite-options.ts";

interface TestFlags extends PrintFlags, SuiteFlags {
  profile?: Profile[];
  filter?: string[];
  baseline?: string;
  updateBaseline?: boolean;
  strict?: boolean;
  keep?: boolean;
  timeout?: number;
  pi?: string;
  description?: string;
  draft?: string;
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
  const { testHost } = await import("../runner/test-host.ts");
  const { description, draft } = flags;
  await run(["host", dir], adapter, flags, (options) =>
    testHost(dir, { ...options, description, draft, adapter }),
  );
}

export async function packAction(dir: string, flags: TestFlags): Promise<void> {
  const { testPack } = await import("../runner/test-pack.ts");
  const others = packagesBeside(flags);
  await run(["pack", dir], [], { ...flags, with: others }, (options) =>
    testPack(dir, { ...options, with: others }),
  );
}

export async function combinationsAction(flags: TestFlags): Promise<void> {
  const { testCombinations } = await import("../runner/test-combinations.ts");
  const others = packagesBeside(flags);
  await run(["combinations"], [], { ...flags, with: others, verbose: true }, (options) =>
    testCombinations({ ...options, with: others }),
  );
}

function packagesBeside(flags: TestFlags): string[] {
  const fromEnvironment = process.env.PI_HERDR_AGENTS_HOST;
  return flags.with ?? (fromEnvironment ? [fromEnvironment] : []);
}

export async function adapterAction(command: string[], flags: TestFlags): Promise<void> {
  const { testAdapter } = await import("../runner/test-adapter.ts");
  await run(["adapter"], command, flags, (options) => testAdapter(command, options));
}

async function run(
  words: string[],
  adapter: string[],
  flags: TestFlags,
  test: (options: TestOptions) => Promise<TestReport>,
): Promise<void> {
  const { baseline, updateBaseline, strict, pi, timeout } = flags;
  const options = {
    baseline,
    updateBaseline,
    strict,
    pi,
    profiles: flags.profile,
    filters: flags.filter,
    keepScratch: flags.keep,
    ...suiteOptionsOf(flags),
  };
  const report = await withProgress((onCase) =>
    test({ ...options, timeoutMs: timeout && timeout * 1000, onCase }),
  );

  const kept = { pi, description: flags.description, with: flags.with, profile: flags.profile, timeout };
  for (const result of report.results) {
    if (result.evidence)
      result.rerun = rerunCommand(
        ["test", ...words],
        { ...kept, ...suiteFlagsToKeep(flags), filter: result.id },
        adapter,
      );
  }
  printTestReport(report, flags);
  process.exitCode = report.summary.exitCode;
}
