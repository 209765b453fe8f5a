import { statSync } from "node:fs";
import { compat } from "../compat/compat.ts";
import { UsageError } from "../errors.ts";
import { exitCode } from "../exit-code.ts";
import { type CompatFormat, compatRenderers } from "../report/run-renderers.ts";
import { terminalColors } from "./colors.ts";

interface CompatFlags {
  extension?: string[];
  withSettings?: boolean;
  agentDir?: string;
  cwd?: string;
  approve?: boolean;
  strict?: boolean;
  pi?: string;
  timeout?: number;
  format: CompatFormat;
}

export async function compatAction(locations: string[], flags: CompatFlags): Promise<void> {
  const {
    extension: parentOnly,
    withSettings,
    agentDir,
    cwd,
    approve: trustProject,
    pi,
    timeout,
    strict,
  } = flags;
  for (const folder of [agentDir, cwd]) {
    if (folder !== undefined && !statSync(folder, { throwIfNoEntry: false })?.isDirectory())
      throw new UsageError(`${folder} is not a folder.`);
  }
  const report = await compat(locations, {
    parentOnly,
    withSettings,
    agentDir,
    cwd,
    trustProject,
    pi,
    timeoutMs: timeout && timeout * 1000,
  });
  process.stdout.write(`${compatRenderers[flags.format](report, terminalColors())}\n`);

  const { errors, warnings, packages } = report.summary;
  const hasFailed = errors > 0 || (strict && warnings > 0);
  const provesTooLittle =
    packages === 0 || report.diagnostics.some(({ code }) => code === "package-unchecked");
  process.exitCode = hasFailed ? exitCode.failed : provesTooLittle ? exitCode.inconclusive : exitCode.ok;
}
