import { exitCode } from "../exit-code.ts";
import { testRoles } from "../own-roles/test-roles.ts";
import { printableJson } from "../printable.ts";
import { testRolesText } from "../report/test-roles-text.ts";
import { terminalColors } from "./colors.ts";
import { withProgress } from "./progress.ts";

interface TestRolesFlags {
  agentDir?: string;
  cwd?: string;
  approve?: boolean;
  pi?: string;
  timeout?: number;
  format: string;
}

export async function testRolesAction(
  names: string[],
  { timeout, format, ...flags }: TestRolesFlags,
): Promise<void> {
  process.stderr.write("This runs your extensions, on a copy of your set-up without its credentials.\n");
  const report = await withProgress((onRole) =>
    testRoles({ ...flags, names, timeoutMs: timeout && timeout * 1000, onRole }),
  );
  process.stdout.write(
    `${format === "json" ? printableJson(report) : testRolesText(report, terminalColors())}\n`,
  );
  const { errors, unproved, roles } = report.summary;
  process.exitCode =
    errors > 0 ? exitCode.failed : unproved > 0 || roles === 0 ? exitCode.inconclusive : exitCode.ok;
}
