import { type FoundRole, findRole } from "../catalog/find-role.ts";
import { listRoles } from "../catalog/list-roles.ts";
import { usersHost } from "../catalog/users-host.ts";
import { exitCode } from "../exit-code.ts";
import { resolvePlaces } from "../files/paths.ts";
import { printable } from "../printable.ts";
import { rolesRenderers } from "../report/renderers.ts";
import { describedHost, finish, type ReportFlags } from "./report-flags.ts";

interface RolesFlags extends ReportFlags {
  host?: string;
  agentDir?: string;
  cwd?: string;
  pack?: string[];
}

export async function runRoles(name: string | undefined, flags: RolesFlags): Promise<void> {
  const [described] = await describedHost(flags);
  const { host, reason } = described ? { host: described } : usersHost(flags.host, resolvePlaces(flags));
  const options = { ...flags, host, packs: flags.pack };
  const { report, absence }: FoundRole =
    name === undefined ? { report: await listRoles(options) } : await findRole(name, options);
  finish({ ...report, host: { ...report.host, reason } }, rolesRenderers, flags);
  if (absence === undefined) return;
  process.stderr.write(`${printable(absence)}\n`);
  process.exitCode = exitCode.failed;
}
