import { type Command, Option } from "commander";
import { kindNames, settingsFileName } from "../../spec/check-constants.ts";
import { checkRenderers, rolesRenderers } from "../report/renderers.ts";
import { examples } from "./examples.ts";
import { collect, formatOption } from "./options.ts";

function withReportOptions(command: Command, renderers: object): Command {
  return command
    .option("--description <file>", "a description of a host that rolecall does not know")
    .addOption(formatOption(Object.keys(renderers)))
    .option("--strict", "fail on warnings too");
}

export function addCheckCommands(program: Command): void {
  const check = program
    .command("check")
    .summary("check roles and packs as each host will read them")
    .description("Check roles and packs as each host will read them. Runs none of their code.")
    .argument("[paths...]", "files, folders, globs or packs (default: the current package or project)")
    .option(
      "--host <name[@version]>",
      "a host to check for; repeat it for several (default: inferred)",
      collect,
    )
    .addOption(
      new Option("--kind <kind>", "what the paths are (default: their names and content decide)").choices(
        kindNames,
      ),
    )
    .option("--fix", "apply every safe repair")
    .option("--diff", "show those repairs, and write nothing")
    .option("--baseline <file>", "known errors and warnings: report and fail only on new ones")
    .option("--update-baseline", "write what is found to that file")
    .option("--config <file>", `the settings to use (default: the nearest ${settingsFileName})`);
  withReportOptions(check, checkRenderers)
    .addHelpText(
      "after",
      examples("check", "check roles --host pi-herdr-agents@1.3 --host pi-subagents --fix"),
    )
    .action(async (paths, flags) => (await import("./check-action.ts")).runCheck(paths, flags));

  const roles = program
    .command("roles")
    .summary("list the roles that a host will load, or find a missing one")
    .description("List the roles that a host will load, and say why a file gives none. Starts no Pi.")
    .argument(
      "[name]",
      "one role: if it is missing, its file is also looked for where the host does not look",
    )
    .option("--host <name[@version]>", "the host (default: the one that Pi's settings install)")
    .option("--agent-dir <dir>", "Pi's agent folder (default: PI_CODING_AGENT_DIR, else ~/.pi/agent)")
    .option("--cwd <dir>", "the folder in which Pi starts (default: this one)")
    .option("--pack <dir>", "an installed role pack; repeat it for several", collect);
  withReportOptions(roles, rolesRenderers)
    .addHelpText(
      "after",
      examples("roles scout", "roles --host pi-subagents", "roles --host pi-herdr-agents --pack ../my-roles"),
    )
    .action(async (name, flags) => (await import("./roles-action.ts")).runRoles(name, flags));

  program
    .command("explain")
    .summary("explain a diagnostic")
    .description("Give the reason for a diagnostic, with a bad and a good example.")
    .argument("[code]", "its code (default: list them all)")
    .addHelpText("after", examples("explain tools-limit-ignored"))
    .action(async (code) => (await import("./explain-action.ts")).runExplain(code));
}
