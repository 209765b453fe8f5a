import { exitCode } from "../exit-code.ts";
import { smokeText } from "../report/smoke-text.ts";
import { smokeCheck } from "../runner/smoke-check.ts";
import { terminalColors } from "./colors.ts";

export async function smokeAction(
  command: string[],
  flags: { case?: string[]; timeout?: number },
): Promise<void> {
  const stages = await smokeCheck(command, {
    cases: flags.case,
    timeoutMs: flags.timeout && flags.timeout * 1000,
  });
  process.stdout.write(smokeText(stages, terminalColors()));
  if (stages.some(({ status }) => status === "fail")) process.exitCode = exitCode.failed;
  else if (stages.some(({ status }) => status !== "pass")) process.exitCode = exitCode.inconclusive;
}
