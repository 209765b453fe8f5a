import type { Command } from "commander";
import { examples } from "./examples.ts";
import { collect, formatOption } from "./options.ts";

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
    .action(async (path, flags) => (await import("./migrate-action.ts")).runMigrate(path, flags));

  program
    .command("convert")
    .summary("rewrite roles for another host")
    .description("Rewrite roles for another host. No role gets more tools than its author gave it.")
    .argument("<paths...>", "role files, folders or globs")
    .requiredOption("--from <name[@version]>", "the host that they were written for, or claude-code")
    .requiredOption("--to <name[@version]>", "the host to write them for")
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
    .action(async (paths, flags) => (await import("./convert-action.ts")).runConvert(paths, flags));
}
