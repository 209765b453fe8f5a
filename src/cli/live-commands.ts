import { type Command, Option } from "commander";
import { compatFormats, testFormats } from "../../spec/report-formats.ts";
import { collect, formatOption, profileOption, timeoutOption } from "./options.ts";
import { withSuiteOptions } from "./suite-options.ts";

const runsCode =
  "It runs the code of the packages given, with a scratch home and a scripted model, but in no sandbox.";

const piOption = (): Option =>
  new Option("--pi <path>", "the pi executable (default: the project's Pi, else the one on PATH)");

function withRunOptions(command: Command, example: string): Command {
  return withSuiteOptions(command)
    .addOption(profileOption("judge this profile in place of the claimed ones (repeatable)"))
    .option(
      "--filter <text>",
      "run the cases whose id holds this; * is a wildcard, a leading ! leaves out (repeatable)",
      collect,
    )
    .option("--baseline <file>", "accept the results that this file lists")
    .option("--update-baseline", "write this run's results to the baseline, keeping its reasons")
    .option("--strict", "also fail on a SHOULD or a partial verdict")
    .option("--keep", "keep the scratch folder, which holds the files of the last case")
    .option("--verbose", "list every case")
    .addOption(timeoutOption())
    .addOption(formatOption(testFormats))
    .addHelpText("after", `\nExample:\n  ${example}`);
}

// Each action imports its code when it runs, so that the commands which start no Pi stay quick.
export function addLiveCommands(program: Command): void {
  addTestCommands(program);
  addCompatCommand(program);
  addWhereCommand(program);
}

function addTestCommands(program: Command): void {
  const test = program
    .command("test")
    .description("run the conformance suite (this runs the code under test)")
    .addHelpText("after", "\nExample:\n  rolecall test host reference:role-packs");

  withRunOptions(test.command("host"), "rolecall test host . --baseline rolecall-baseline.json")
    .summary("test a subagent host in real Pi")
    .description(`Test a subagent host in real Pi. ${runsCode}`)
    .usage("[options] [dir] [-- <adapter command>]")
    .argument("[dir]", "the host's package folder, or reference:NAME (default: this folder)")
    .argument("[adapter...]", "the host's adapter, to run the cases on as well")
    .option(
      "--description <file>",
      "a host description, or the name of a built-in one (default: rolecall-host.yaml in the package)",
    )
    .option("--draft <file>", "ignore the built-in descriptions, and save what is discovered in this file")
    .addOption(piOption())
    .action(async (_dir, _adapter, flags, { args }: Command) =>
      (await import("./test-actions.ts")).hostAction(args, flags),
    );

  withRunOptions(test.command("pack"), "rolecall test pack . --with ../pi-herdr-agents")
    .summary("test a role pack in real Pi")
    .description(`Test a role pack in real Pi. ${runsCode}`)
    .argument("[dir]", "the pack's folder", ".")
    .option(
      "--with <dir>",
      "a host or other package to load beside it (repeatable; default: $PI_HERDR_AGENTS_HOST, else reference:role-packs)",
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
    .addOption(piOption())
    .addOption(timeoutOption())
    .addOption(formatOption(["text", "json"]))
    .addHelpText("after", "\nExample:\n  rolecall test roles scout --approve")
    .action(async (names, flags) => (await import("./test-roles-action.ts")).testRolesAction(names, flags));

  withRunOptions(test.command("adapter"), "rolecall test adapter --profile catalog -- python3 adapter.py")
    .summary("test a host through its adapter, without Pi")
    .description("Test a host through its adapter, without Pi. It runs the command given.")
    .usage("[options] -- <command...>")
    .argument("<command...>", "a program that speaks the adapter protocol, a module file, or: reference")
    .action(async (command, flags) => (await import("./test-actions.ts")).adapterAction(command, flags));

  withRunOptions(test.command("combinations"), "rolecall test combinations --with ../pi-herdr-agents")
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

function addCompatCommand(program: Command): void {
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
    .addHelpText("after", "\nExamples:\n  rolecall compat ./my-host ./my-roles\n  rolecall compat")
    .action(async (dirs, flags) => (await import("./compat-action.ts")).compatAction(dirs, flags));
}

function addWhereCommand(program: Command): void {
  program
    .command("where")
    .description("print the folder of a built-in host, for pi install")
    .argument("<name>", "reference:NAME")
    .addHelpText("after", '\nExample:\n  pi install "$(rolecall where reference:role-packs)"')
    .action(
      async (name: string) =>
        void process.stdout.write(
          `${(await import("../installed/pi-package.ts")).openPackage(name).folder}\n`,
        ),
    );
}
