import type { Interface } from "node:readline";
import type { Command } from "commander";
import { UsageError } from "../base/errors.ts";
import { printable, printableJson } from "../base/printable.ts";
import type { Access, OpenTask } from "../static/migrate/direct/requests.ts";
import { examples } from "./help.ts";
import { collect, formatOption } from "./options.ts";
import { conclude, print, terminalColors } from "./output.ts";
import { convertVerdict, migrateVerdict } from "./verdicts.ts";

const formats = ["text", "json"];

export function addUpgradeCommands(program: Command): void {
  program
    .command("migrate")
    .summary("upgrade a host's files to its next major release")
    .description("Show how a host's files must change for its next major release, and what needs a decision.")
    .argument("<path>", "Pi's agent folder, a project, or any file or folder in them")
    .option("--write", "make the changes, each after a backup")
    .option(
      "--access <[name=]read|write>",
      "the access of direct tasks that lack it: of all, or those of one role or task name; repeat it for several",
      collect,
    )
    .option("--host <name>", "make only this host's upgrade, and take the files for its own")
    .option(
      "--agent-dir <dir>",
      "Pi's agent folder (default: the one that holds the path, else as Pi finds it)",
    )
    .addOption(formatOption(formats))
    .addHelpText(
      "after",
      examples("migrate ~/.pi/agent", "migrate prompts --access scout=read --access write --write"),
    )
    .action(runMigrate);

  program
    .command("convert")
    .summary("rewrite roles for another host")
    .description("Rewrite roles for another host. No role gets more tools than its author gave it.")
    .argument("<paths...>", "role files, folders or globs")
    .requiredOption("--from <name[@version]>", "the host that they were written for, or claude-code")
    .option("--to <name[@version]>", "the host to write them for (default: the one that Pi has installed)")
    .requiredOption("--out <dir>", "the folder that takes them")
    .option("--model <old=new>", "replace a model or model class; repeat it for several", collect)
    .option("--tool <old=new>", "replace a tool's name; repeat it for several", collect)
    .option("--force", "replace files in that folder that differ")
    .option("--strict", "fail when anything could not be carried over")
    .addOption(formatOption(formats))
    .addHelpText(
      "after",
      examples(
        "convert .claude/agents --from claude-code --to pi-subagents --out .pi/agents",
        "convert old --from @henryqw/pi-subagent --to pi-herdr-agents --out new --model fast=openai/gpt-5.2",
      ),
    )
    .action(runConvert);
}

interface MigrateFlags {
  write?: boolean;
  access?: string[];
  host?: string;
  agentDir?: string;
  format: string;
}

async function runMigrate(path: string, flags: MigrateFlags): Promise<void> {
  const { migrate } = await import("../static/migrate/migrate.ts");
  const { migrateText } = await import("../report/migrate-text.ts");
  // Answers to a run that writes nothing would have to be given again.
  const canAsk = flags.write && process.stdin.isTTY && process.stderr.isTTY;
  const terminal = canAsk
    ? (await import("node:readline")).createInterface({ input: process.stdin, terminal: false })
    : undefined;
  const chooseAccess = terminal && (await asker(terminal));
  const report = await migrate({ ...flags, path, chooseAccess }).finally(() => terminal?.close());
  const text =
    flags.format === "json" ? printableJson(report) : migrateText(report, terminalColors(), flags.write);
  print(text);
  conclude(migrateVerdict(report), flags.format);
}

async function asker(terminal: Interface): Promise<(task: OpenTask) => Promise<Access | undefined>> {
  const lines = terminal[Symbol.asyncIterator]();
  const { directRequestTables } = await import("../../reference/direct-tasks/index.ts");
  return async ({ file, line, role, name, task }) => {
    const shown = [`${file}:${line}  ${name} (${role})`, task].map(printable).join("\n  ");
    process.stderr.write(`\n${shown}\n`);
    for (;;) {
      process.stderr.write("  [w]rite if it might change anything, else [r]ead. Enter leaves it open: ");
      const answer = String((await lines.next()).value ?? "")
        .trim()
        .toLowerCase();
      if (answer === "") return undefined;
      const access = directRequestTables.enums.access.find(
        (value) => value === answer || value[0] === answer,
      );
      if (access) return access;
    }
  };
}

interface ConvertFlags {
  from: string;
  to?: string;
  out: string;
  model?: string[];
  tool?: string[];
  force?: boolean;
  strict?: boolean;
  format: string;
}

async function runConvert(paths: string[], flags: ConvertFlags): Promise<void> {
  const { convert } = await import("../static/migrate/convert/convert.ts");
  const { convertText } = await import("../report/convert-text.ts");
  const [models, tools] = [replacements("--model", flags.model), replacements("--tool", flags.tool)];
  const report = await convert({ ...flags, paths, models, tools });
  const text = flags.format === "json" ? printableJson(report) : convertText(report, terminalColors());
  print(text);
  conclude(convertVerdict(report, flags.out, flags.strict), flags.format);
}

function replacements(option: string, pairs: string[] = []): Record<string, string> {
  return Object.fromEntries(
    pairs.map((pair) => {
      const [, old, replacement] = /^([^=]+)=(.+)$/.exec(pair) ?? [];
      if (!old || !replacement) throw new UsageError(`${option} takes OLD=NEW, not "${pair}".`);
      if (pairs.some((other) => other !== pair && other.startsWith(`${old}=`)))
        throw new UsageError(`${option} gives "${old}" more than one replacement.`);
      return [old, replacement];
    }),
  );
}
