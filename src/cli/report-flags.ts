import type { HostChoice } from "../descriptions/named-host.ts";
import { resolveHost } from "../descriptions/resolve-host.ts";
import type { SeverityCounts } from "../diagnostics/finding.ts";
import { UsageError } from "../errors.ts";
import { exitCode } from "../exit-code.ts";
import type { Renderers } from "../report/renderers.ts";
import { terminalColors } from "./colors.ts";

/** What `check` and `roles` both take. */
export interface ReportFlags {
  format: string;
  strict?: boolean;
  description?: string;
}

export async function describedHost({ description }: ReportFlags): Promise<HostChoice[]> {
  if (description === undefined) return [];
  const { readDescription } = await import("../descriptions/read-description.ts");
  const host = resolveHost(readDescription(description));
  if (!host.parser)
    throw new UsageError(
      `${description} has no "parser", so how this host reads a file is unknown. See docs/host-descriptions.md.`,
    );
  return [host];
}

/** Prints the report and sets the exit code. */
export function finish<Report extends { summary: SeverityCounts }>(
  report: Report,
  renderers: Renderers<Report>,
  { format, strict }: ReportFlags,
): void {
  process.stdout.write(`${renderers[format]?.(report, terminalColors())}\n`);
  const { errors, warnings } = report.summary;
  process.exitCode = errors > 0 || (strict && warnings > 0) ? exitCode.failed : exitCode.ok;
}
