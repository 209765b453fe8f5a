import { explanations } from "../../spec/diagnostics/index.ts";
import type { FoundRole } from "../check/catalog/find-role.ts";
import { usersHost } from "../check/catalog/installed-host.ts";
import { listRoles } from "../check/catalog/list-roles.ts";
import { check } from "../check/check.ts";
import { explain } from "../check/explain.ts";
import type { HostChoice } from "../check/named-host.ts";
import type { SeverityCounts } from "../check/summary.ts";
import { UsageError } from "../errors.ts";
import { exitCode } from "../exit-code.ts";
import { resolvePlaces } from "../files/paths.ts";
import { resolveHost } from "../hosts/resolve-host.ts";
import { printable } from "../printable.ts";
import { tableLines } from "../report/diagnostics-text.ts";
import { explanationBlocks } from "../report/explanation-markdown.ts";
import { checkRenderers, type Renderers, rolesRenderers } from "../report/renderers.ts";
import { terminalColors } from "./colors.ts";

interface ReportFlags {
  format: string;
  strict?: boolean;
  description?: string;
}

interface CheckFlags extends ReportFlags {
  host?: string[];
  kind?: string;
  fix?: boolean;
  diff?: boolean;
  config?: string;
}

interface RolesFlags extends ReportFlags {
  host?: string;
  agentDir?: string;
  cwd?: string;
  pack?: string[];
}

export async function runCheck(paths: string[], flags: CheckFlags): Promise<void> {
  const hosts = [...(flags.host ?? []), ...(await describedHost(flags))];
  finish(await check({ ...flags, paths, hosts }), checkRenderers, flags);
}

export async function runRoles(name: string | undefined, flags: RolesFlags): Promise<void> {
  const [described] = await describedHost(flags);
  const { host, reason } = described ? { host: described } : usersHost(flags.host, resolvePlaces(flags));
  const options = { ...flags, host, packs: flags.pack };
  const { report, absence }: FoundRole =
    name === undefined
      ? { report: await listRoles(options) }
      : await (await import("../check/catalog/find-role.ts")).findRole(name, options);
  finish({ ...report, host: { ...report.host, reason } }, rolesRenderers, flags);
  if (absence === undefined) return;
  process.stderr.write(`${printable(absence)}\n`);
  process.exitCode = exitCode.failed;
}

export function runExplain(code: string | undefined): void {
  const text =
    code === undefined
      ? tableLines(Object.entries(explanations).map(([name, { summary }]) => [name, summary])).join("\n")
      : explanationBlocks(code, explain(code)).join("\n\n");
  process.stdout.write(`${text}\n`);
}

async function describedHost({ description }: ReportFlags): Promise<HostChoice[]> {
  if (description === undefined) return [];
  const { readDescription } = await import("../hosts/read-description.ts");
  const host = resolveHost(readDescription(description));
  if (!host.parser)
    throw new UsageError(
      `${description} has no "parser", so how this host reads a file is unknown. See docs/host-descriptions.md.`,
    );
  return [host];
}

function finish<Report extends { summary: SeverityCounts }>(
  report: Report,
  renderers: Renderers<Report>,
  { format, strict }: ReportFlags,
): void {
  process.stdout.write(`${renderers[format]?.(report, terminalColors())}\n`);
  const { errors, warnings } = report.summary;
  process.exitCode = errors > 0 || (strict && warnings > 0) ? exitCode.failed : exitCode.ok;
}
