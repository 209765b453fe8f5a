import { Argument, type Command, Option } from "commander";
import { starterKinds, starterLanguages } from "../../spec/starters.ts";
import { collect, profileOption, timeoutOption } from "./options.ts";

/** The commands that help to write an adapter, a host description or a pack. */
export function addAuthorCommands(program: Command): void {
  program
    .command("init")
    .summary("start an adapter, a host description or a role pack")
    .description(
      "Write an adapter, a host description or a role pack that passes. No file is overwritten, but a pack completes a package.json that only installs rolecall.",
    )
    .addArgument(new Argument("<kind>", "what to write").choices(starterKinds))
    .argument("[dir]", "the folder to write to", ".")
    .addOption(
      new Option("--language <language>", `of an adapter (default: ${starterLanguages[0]})`).choices(
        starterLanguages,
      ),
    )
    .option(
      "--like <host>",
      "the described host that a description starts from (default: reference:role-packs)",
    )
    .addHelpText(
      "after",
      "\nExamples:\n  rolecall init adapter --language python\n  rolecall init pack my-roles",
    )
    .action(async (kind, dir, flags) => (await import("./init-action.ts")).initAction(kind, dir, flags));

  program
    .command("smoke")
    .summary("show the exchange with an adapter (this runs it)")
    .description(
      "Run one simple case of each profile that an adapter claims, and show every line that passes. It runs the command given.",
    )
    .usage("[options] -- <command...>")
    .argument("<command...>", "a program that speaks the adapter protocol, a module file, or: reference")
    .option("--case <id>", "show this case's exchange instead (repeatable)", collect)
    .addOption(timeoutOption())
    .addHelpText("after", "\nExample:\n  rolecall smoke -- python3 adapter.py")
    .action(async (command, flags) => (await import("./smoke-action.ts")).smokeAction(command, flags));

  program
    .command("cases")
    .summary("print the cases as JSON")
    .description("Print the cases as one JSON case file, for a runner of your own or for test --cases.")
    .addOption(
      new Option("--subject <subject>", "whose cases")
        .choices(["host", "pack", "combination"])
        .default("host"),
    )
    .addOption(profileOption("only this profile (repeatable)"))
    .option("--filter <text>", "only the cases whose id holds this, as for test (repeatable)", collect)
    .option("--revision <name>", "only the cases of this frozen revision")
    .option("--no-boundaries", "leave out the cases generated from schemas")
    .option("--requirements", "print the requirements of those cases instead")
    .addHelpText("after", "\nExample:\n  rolecall cases --profile catalog > cases.json")
    .action(async (flags) => (await import("./cases-action.ts")).casesAction(flags));
}
