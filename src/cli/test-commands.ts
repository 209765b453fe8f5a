import { type Command, InvalidArgumentError, Option } from "commander";
import { randomInputs } from "../../spec/random-defaults.ts";
import { testFormats } from "../../spec/report-formats.ts";
import { examples, runsCode } from "./help.ts";
import { collect, formatOption, piOption, profileOption, timeoutOption } from "./options.ts";

export function addTestCommands(program: Command): void {
  const test = program
    .command("test")
    .description("Test a host, a pack or your own roles. This runs the code under test.")
    .addHelpText("after", examples("test host reference:role-packs"));

  withRunOptions(test.command("host"), "test host . --baseline rolecall-baseline.json")
    .summary("test a subagent host in real Pi")
    .description(`Test a subagent host in real Pi. ${runsCode}`)
    .usage("[options] [dir] [-- <adapter command>]")
    .argument("[dir]", "the host's package folder, or reference:NAME (default: this folder)")
    .argument("[adapter...]", "the host's adapter, to run the cases on as well")
    .option(
      "--description <file>",
      "a host description, or the name of a built-in one (default: rolecall-host.yaml in the package)",
    )
    .option(
      "--draft <file>",
      "ignore the built-in descriptions, and save what is discovered and learnt in this file",
    )
    .option("--rediscover", "find out again how to drive the host, although its files have not changed")
    .option("--no-learn", "with --draft: do not learn how the host reads a role")
    .addOption(piOption())
    .action(async (_dir, _adapter, flags, { args }: Command) =>
      (await import("./test-actions.ts")).hostAction(args, flags),
    );

  withRunOptions(test.command("pack"), "test pack . --with pi-subagents")
    .summary("test a role pack in real Pi")
    .description(`Test a role pack in real Pi. ${runsCode}`)
    .argument("[dir]", "the pack's folder", ".")
    .option(
      "--with <package>",
      "a host to test it on, or a package to load beside it, by folder or installed name (repeatable; default: its installed peers)",
      collect,
    )
    .addOption(piOption())
    .action(async (dir, flags) => (await import("./test-actions.ts")).packAction(dir, flags));

  test
    .command("roles")
    .summary("launch your own roles on your own host")
    .description(
      "Launch your own roles on your own host, and show what each child gets. It runs your extensions, on a copy of your set-up without credentials and with a scripted model, but in no sandbox.",
    )
    .argument("[names...]", "the roles (default: all of your own)")
    .option("--agent-dir <dir>", "Pi's agent folder (default: PI_CODING_AGENT_DIR, else ~/.pi/agent)")
    .option("--cwd <dir>", "a folder of the project (default: this one)")
    .option("--approve", "trust the project, and so run its extensions too")
    .option("--strict", "fail on warnings too")
    .addOption(traceOption())
    .addOption(piOption())
    .addOption(timeoutOption())
    .addOption(formatOption(["text", "json"]))
    .addHelpText("after", examples("test roles scout --approve"))
    .action(async (names, flags) => (await import("./test-actions.ts")).testRolesAction(names, flags));

  withRunOptions(test.command("adapter"), "test adapter --profile catalog -- python3 adapter.py")
    .summary("test a host through its adapter, without Pi")
    .description("Test a host through its adapter, without Pi. It runs the command given.")
    .usage("[options] -- <command...>")
    .argument("<command...>", "a program that speaks the adapter protocol, a module file, or: reference")
    .action(async (command, flags) => (await import("./test-actions.ts")).adapterAction(command, flags));

  withRunOptions(test.command("combinations"), "test combinations --with ../pi-herdr-agents")
    .summary("reproduce the known incompatible combinations")
    .description(
      `Reproduce the known incompatible combinations in real Pi. A fixture stands in for each package that is not given. ${runsCode}`,
    )
    .option(
      "--with <dir>",
      "a real package to use in place of its fixture (repeatable; default: $PI_HERDR_AGENTS_HOST)",
      collect,
    )
    .addOption(piOption())
    .action(async (flags) => (await import("./test-actions.ts")).combinationsAction(flags));
}

function withRunOptions(command: Command, example: string): Command {
  return withSuiteOptions(command)
    .addOption(profileOption("judge this profile in place of the claimed ones (repeatable)"))
    .option(
      "--filter <text>",
      "run the cases whose id holds this; * is a wildcard, a leading ! leaves out (repeatable)",
      collect,
    )
    .option("--last-failed", "run only the cases that failed when they last ran")
    .option("--baseline <file>", "accept the results that this file lists")
    .option("--update-baseline", "write this run's results to the baseline, keeping its reasons")
    .option("--strict", "also fail on a SHOULD or a partial verdict")
    .option("--keep", "keep the scratch folder, which holds the files of the last case")
    .option("--verbose", "give each failure in full, and list every case")
    .addOption(traceOption())
    .addOption(timeoutOption())
    .addOption(formatOption(testFormats))
    .addHelpText("after", examples(example));
}

const traceOption = (): Option =>
  new Option("--trace <dir>", "save the trace of every experiment in this folder");

function wholeNumber(least: number, most: number): (value: string) => number {
  return (value) => {
    if (!/^\d+$/.test(value) || Number(value) < least || Number(value) > most)
      throw new InvalidArgumentError(`Give a whole number from ${least} to ${most}.`);
    return Number(value);
  };
}

/** The options that choose which cases a `test` command runs. */
function withSuiteOptions(command: Command): Command {
  command
    .option("--revision <name>", "run only the cases of this frozen revision (default: every case)")
    .option("--cases <file>", "run this case file in place of the built-in cases (repeatable)", collect)
    .option("--with-suite", "run the built-in cases beside those of --cases");
  if (!["host", "adapter"].includes(command.name())) return command;
  return command
    .option("--jobs <count>", "how many copies may share the cases (default: up to 4)", wholeNumber(1, 64))
    .option("--boundaries", "run the cases generated from schemas (default: on an adapter only)")
    .option("--no-boundaries", "run the authored cases alone")
    .option(
      "--generate <count>",
      "also compare with the reference on this many random inputs of each topic",
      wholeNumber(1, randomInputs.maxCount),
    )
    .option(
      "--seed <number>",
      `the seed of those inputs (default: ${randomInputs.seed})`,
      wholeNumber(0, 2 ** 31 - 1),
    )
    .option(
      "--save-to <dir>",
      `where a difference is saved as a case file (default: ${randomInputs.saveTo})`,
    );
}
