import { UsageError } from "../errors.ts";
import { exitCode } from "../exit-code.ts";
import { convert } from "../migrate/convert/convert.ts";
import { printableJson } from "../printable.ts";
import { convertText } from "../report/convert-text.ts";
import { terminalColors } from "./colors.ts";

interface ConvertFlags {
  from: string;
  to: string;
  out: string;
  model?: string[];
  tool?: string[];
  force?: boolean;
  strict?: boolean;
  format: string;
}

export async function runConvert(paths: string[], flags: ConvertFlags): Promise<void> {
  const [models, tools] = [replacements("--model", flags.model), replacements("--tool", flags.tool)];
  const report = await convert({ ...flags, paths, models, tools });
  const text = flags.format === "json" ? printableJson(report) : convertText(report, terminalColors());
  process.stdout.write(`${text}\n`);
  const hasLosses = report.files.some(({ lost }) => lost.length > 0);
  process.exitCode =
    report.summary.refused > 0 || (flags.strict && hasLosses) ? exitCode.failed : exitCode.ok;
}

function replacements(option: string, pairs: string[] = []): Record<string, string> {
  return Object.fromEntries(
    pairs.map((pair) => {
      const [, old, replacement] = /^([^=]+)=(.+)$/.exec(pair) ?? [];
      if (!old || !replacement) throw new UsageError(`${option} takes OLD=NEW, not "${pair}".`);
      return [old, replacement];
    }),
  );
}
