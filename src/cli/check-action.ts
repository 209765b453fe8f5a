import { check } from "../check/check.ts";
import { checkRenderers } from "../report/renderers.ts";
import { describedHost, finish, type ReportFlags } from "./report-flags.ts";

interface CheckFlags extends ReportFlags {
  host?: string[];
  kind?: string;
  fix?: boolean;
  diff?: boolean;
  config?: string;
  baseline?: string;
  updateBaseline?: boolean;
}

export async function runCheck(paths: string[], flags: CheckFlags): Promise<void> {
  const hosts = [...(flags.host ?? []), ...(await describedHost(flags))];
  finish(await check({ ...flags, paths, hosts }), checkRenderers, flags);
}
