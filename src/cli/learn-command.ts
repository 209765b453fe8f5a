import type { Command } from "commander";
import { printable } from "../base/printable.ts";
import type { LearnOwnHostOptions, OwnHost } from "../live/learning/learn-own-host.ts";
import { diagnosticsText, plural } from "../report/diagnostics-text.ts";
import { passed, type Verdict } from "../report/verdict.ts";
import { examples } from "./help.ts";
import { piOption, timeoutOption } from "./options.ts";
import { conclude, print, terminalColors, withProgress } from "./output.ts";

export function addLearnCommand(program: Command): void {
  program
    .command("learn")
    .summary("learn how your own host reads a role")
    .description(
      "Learn how your own host reads a role, and remember that until its files change. It runs your extensions, on a copy of your set-up without credentials and with a scripted model, but in no sandbox.",
    )
    .option("--agent-dir <dir>", "Pi's agent folder (default: PI_CODING_AGENT_DIR, else ~/.pi/agent)")
    .option("--cwd <dir>", "a folder of the project (default: this one)")
    .option("--approve", "trust the project, and so run its extensions too")
    .addOption(piOption())
    .addOption(timeoutOption())
    .addHelpText("after", examples("learn"))
    .action(runLearn);
}

async function runLearn({ timeout, ...flags }: LearnOwnHostOptions & { timeout?: number }): Promise<void> {
  const { learnOwnHost } = await import("../live/learning/learn-own-host.ts");
  process.stderr.write("This runs your extensions, on a copy of your set-up without its credentials.\n");
  const found = await withProgress((onStep) =>
    learnOwnHost({ ...flags, timeoutMs: timeout && timeout * 1000, onStep }),
  );
  const { host, path, note, files, unknown, diagnostics } = found;
  const judged = `It is now known what becomes of ${files.length - unknown.length} of your ${plural(files.length, "role")}.`;
  const lines = [
    `Host: ${host}, at ${path}`,
    ...(note ? [note] : []),
    ...(files.length > 0 ? [judged] : []),
    ...unknown.map((file) => `Still unknown: ${file}`),
  ];
  print([...diagnosticsText(diagnostics, terminalColors()), ...lines.map(printable)].join("\n"));
  conclude(verdictOf(found), "text");
}

function verdictOf({ note, unknown }: OwnHost): Verdict {
  const launch =
    unknown.length > 0 ? ' "rolecall test roles" launches the roles that are still unknown.' : "";
  return passed(
    note
      ? "the host is remembered until its files change"
      : "a description models this host exactly, so there was nothing to learn",
    `Every check of your roles now uses it.${launch}`,
  );
}
