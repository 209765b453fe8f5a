import type { Command } from "commander";
import { compatFormats } from "../../spec/report-formats.ts";
import { UsageError } from "../base/errors.ts";
import { isFolder } from "../base/files/paths.ts";
import type { CompatFormat } from "../report/renderers.ts";
import { examples, runsCode } from "./help.ts";
import { collect, formatOption, piOption, timeoutOption } from "./options.ts";
import { conclude, print, terminalColors } from "./output.ts";
import { compatVerdict } from "./verdicts.ts";

export function addCompatCommand(program: Command): void {
  program
    .command("compat")
    .summary("find out whether packages work together (this runs their code)")
    .description(
      `Load packages together in real Pi, in both orders, and report what breaks. With none named, check your own Pi settings, on a scratch copy. ${runsCode}`,
    )
    .argument("[dirs...]", "package folders, or reference:NAME")
    .option(
      "-e, --extension <dir>",
      "a package that only the parent loads, as with pi -e (repeatable)",
      collect,
    )
    .option("--with-settings", "check the packages named together with your own settings")
    .option("--agent-dir <dir>", "the Pi agent folder whose settings are checked (default: Pi's own)")
    .option("--cwd <dir>", "the project whose settings are checked (default: this folder)")
    .option("--approve", "trust the project, and run its packages")
    .option("--no-approve", "do not trust the project (default: as Pi has saved it)")
    .option("--strict", "also fail on a warning")
    .addOption(piOption())
    .addOption(timeoutOption())
    .addOption(formatOption(compatFormats))
    .addHelpText("after", examples("compat ./my-host ./my-roles", "compat"))
    .action(compatAction);
}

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

async function compatAction(locations: string[], flags: CompatFlags): Promise<void> {
  const { compat } = await import("../live/compat/compat.ts");
  const { compatRenderers } = await import("../report/renderers.ts");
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
    if (folder !== undefined && !isFolder(folder)) throw new UsageError(`${folder} is not a folder.`);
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
  print(compatRenderers[flags.format](report, terminalColors()));
  conclude(compatVerdict(report, strict), flags.format);
}
