import { Argument, type Command, Option } from "commander";
import { fallbackHost } from "../../spec/check-constants.ts";
import type { Profile, Requirement } from "../../spec/generated/requirement.ts";
import { starterKinds, starterLanguages } from "../../spec/starters.ts";
import { UsageError } from "../base/errors.ts";
import { printable, printableJson } from "../base/printable.ts";
import type { StarterOptions } from "../static/init/starters.ts";
import { examples } from "./help.ts";
import { collect, profileOption, timeoutOption } from "./options.ts";
import { commandLine, conclude, print, terminalColors } from "./output.ts";
import { smokeVerdict } from "./verdicts.ts";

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
    .option("--host <name...>", `the hosts that a pack is for (default: ${fallbackHost})`)
    .addHelpText(
      "after",
      examples("init adapter --language python", "init pack my-roles --host pi-subagents pi-herdr-agents"),
    )
    .action(initAction);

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
    .addHelpText("after", examples("smoke -- python3 adapter.py"))
    .action(smokeAction);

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
    .addHelpText("after", examples("cases --profile catalog > cases.json"))
    .action(casesAction);

  program
    .command("where")
    .summary("print the folder of a built-in host, for pi install")
    .description("Print the folder of a built-in host, for pi install.")
    .argument("<name>", "reference:NAME")
    .addHelpText("after", '\nExample:\n  pi install "$(rolecall where reference:role-packs)"')
    .action(async (name) =>
      print((await import("../base/installed/pi-package.ts")).openPackage(name).folder),
    );
}

async function initAction(
  kind: (typeof starterKinds)[number],
  folder: string,
  flags: StarterOptions,
): Promise<void> {
  const { starters } = await import("../static/init/starters.ts");
  const { writeNewFiles } = await import("../static/init/write-new-files.ts");
  const { revisionNames } = await import("../live/runner/cases/revisions.ts");
  if (flags.language && kind !== "adapter") throw new UsageError("--language is for init adapter.");
  if (flags.like && kind !== "host") throw new UsageError("--like is for init host.");
  if (flags.host && kind !== "pack") throw new UsageError("--host is for init pack.");
  const pinned = revisionNames()
    .slice(-1)
    .flatMap((name) => ["--revision", name]);
  const { files, completed, caveat, advice, test, adapter } = starters[kind](folder, flags, pinned);
  const written = writeNewFiles(folder, files, completed);
  const command = commandLine(["test", ...test, ...pinned, ...(adapter ? ["--", ...adapter] : [])]);
  const lines = [
    ...written.map((path) => `Wrote ${path}`),
    "",
    ...(caveat ? [caveat, ""] : []),
    advice,
    `  ${command}`,
  ];
  print(lines.map(printable).join("\n"));
}

async function smokeAction(command: string[], flags: { case?: string[]; timeout?: number }): Promise<void> {
  const { smokeCheck } = await import("../live/runner/smoke-check.ts");
  const { smokeText } = await import("../report/smoke-text.ts");
  const stages = await smokeCheck(command, {
    cases: flags.case,
    timeoutMs: flags.timeout && flags.timeout * 1000,
  });
  print(smokeText(stages, terminalColors()));
  conclude(smokeVerdict(stages), "text");
}

interface CasesFlags {
  subject: Requirement["subject"];
  profile?: Profile[];
  filter?: string[];
  revision?: string;
  boundaries: boolean;
  requirements?: boolean;
}

async function casesAction({ profile, filter, requirements, ...flags }: CasesFlags): Promise<void> {
  const { exportCases } = await import("../live/runner/cases/export-cases.ts");
  const exported = exportCases({ ...flags, profiles: profile, filters: filter });
  print(printableJson(requirements ? exported.requirements : exported.caseFile));
}
