import { type Command, Option } from "commander";
import { kindNames, settingsFileName } from "../../spec/check-constants.ts";
import type { HostChoice } from "../base/descriptions/named-host.ts";
import { resolvePlaces } from "../base/files/paths.ts";
import { printable, printableJson } from "../base/printable.ts";
import { checkText } from "../report/check-text.ts";
import { tableLines } from "../report/diagnostics-text.ts";
import { explanationBlocks } from "../report/explanation-markdown.ts";
import { githubAnnotations } from "../report/github-annotations.ts";
import { rolesText } from "../report/roles-text.ts";
import { sarif } from "../report/sarif.ts";
import type { FoundRole } from "../static/catalog/find-role.ts";
import { examples } from "./help.ts";
import { collect, formatOption } from "./options.ts";
import { conclude, print, terminalColors } from "./output.ts";
import { checkVerdict, rolesVerdict } from "./verdicts.ts";

const checkRenderers = { text: checkText, json: printableJson, sarif, github: githubAnnotations };
const rolesRenderers = { text: rolesText, json: printableJson };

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
      "a host to check for, or the file that describes it; repeat it for several (default: inferred)",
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
    .option("--allow-empty", "pass where a folder holds nothing to check, as a commit hook must")
    .option("--config <file>", `the settings to use (default: the nearest ${settingsFileName})`);
  withReportOptions(check, checkRenderers)
    .addHelpText(
      "after",
      examples("check", "check roles --host pi-herdr-agents@1.3 --host pi-subagents --fix"),
    )
    .action(runCheck);

  const roles = program
    .command("roles")
    .summary("list the roles that a host will load, or find a missing one")
    .description("List the roles that a host will load, and say why a file gives none. Starts no Pi.")
    .argument(
      "[name]",
      "one role: if it is missing, its file is also looked for where the host does not look",
    )
    .option(
      "--host <name[@version]>",
      "the host, or the file that describes it (default: the one that the settings give)",
    )
    .option("--agent-dir <dir>", "Pi's agent folder (default: PI_CODING_AGENT_DIR, else ~/.pi/agent)")
    .option("--cwd <dir>", "the folder in which Pi starts (default: this one)")
    .option("--pack <dir>", "an installed role pack; repeat it for several", collect);
  withReportOptions(roles, rolesRenderers)
    .addHelpText(
      "after",
      examples("roles scout", "roles --host pi-subagents", "roles --host pi-herdr-agents --pack ../my-roles"),
    )
    .action(runRoles);

  program
    .command("explain")
    .summary("explain a diagnostic or a requirement")
    .description(
      "Give the reason for a diagnostic, with a bad and a good example, or a requirement with its section of the spec.",
    )
    .argument("[code]", "a code, or the id of a requirement or a case (default: list the codes)")
    .addHelpText("after", examples("explain tools-limit-ignored", "explain catalog/tool-limit-kept"))
    .action(runExplain);
}

interface CheckFlags extends ReportFlags {
  format: keyof typeof checkRenderers;
  host?: string[];
  kind?: string;
  fix?: boolean;
  diff?: boolean;
  config?: string;
  baseline?: string;
  updateBaseline?: boolean;
  allowEmpty?: boolean;
}

async function runCheck(paths: string[], flags: CheckFlags): Promise<void> {
  const { check } = await import("../static/check/check.ts");
  const hosts = [...(flags.host ?? []), ...(await describedHost(flags))];
  const report = await check({ ...flags, paths, hosts });
  print(checkRenderers[flags.format](report, terminalColors()));
  conclude(checkVerdict(report, flags), flags.format);
}

interface RolesFlags extends ReportFlags {
  format: keyof typeof rolesRenderers;
  host?: string;
  agentDir?: string;
  cwd?: string;
  pack?: string[];
}

async function runRoles(name: string | undefined, flags: RolesFlags): Promise<void> {
  const { findRole } = await import("../static/catalog/find-role.ts");
  const { listRoles } = await import("../static/catalog/list-roles.ts");
  const { usersHost } = await import("../static/catalog/users-host.ts");
  const [described] = await describedHost(flags);
  const { host, reason } = described
    ? { host: described }
    : await usersHost(flags.host, resolvePlaces(flags));
  const options = { ...flags, host, packs: flags.pack };
  const { report, absence }: FoundRole =
    name === undefined ? { report: await listRoles(options) } : await findRole(name, options);
  print(rolesRenderers[flags.format]({ ...report, host: { ...report.host, reason } }, terminalColors()));
  if (absence !== undefined) process.stderr.write(`${printable(absence)}\n`);
  conclude(rolesVerdict(report, absence !== undefined, flags.strict), flags.format);
}

/** What `check` and `roles` both take. */
interface ReportFlags {
  strict?: boolean;
  description?: string;
}

async function describedHost({ description }: ReportFlags): Promise<HostChoice[]> {
  if (description === undefined) return [];
  return [(await import("../base/descriptions/read-description.ts")).readModelledHost(description)];
}

async function runExplain(code: string | undefined): Promise<void> {
  if (code?.includes("/")) {
    const { explainRequirement } = await import("../report/requirement-text.ts");
    return print(explainRequirement(code));
  }
  const { explanations } = await import("../../spec/diagnostics/index.ts");
  const { explain } = await import("../base/diagnostics/explain.ts");
  const text =
    code === undefined
      ? tableLines(Object.entries(explanations).map(([name, { summary }]) => [name, summary])).join("\n")
      : explanationBlocks(code, explain(code)).join("\n\n");
  print(text);
}
