import { Command, CommanderError } from "commander";
import { CannotRunError, codeOf, messageOf, tellsOfFullDisk, UsageError } from "../base/errors.ts";
import { exitCode } from "../base/exit-code.ts";
import { printableLines } from "../base/printable.ts";
import { ownVersion } from "../package-root.ts";
import { addAuthorCommands } from "./author-commands.ts";
import { addCheckCommands } from "./check-commands.ts";
import { addCompatCommand } from "./compat-command.ts";
import { addEditorCommands } from "./editor-commands.ts";
import { overview } from "./help.ts";
import { addLearnCommand } from "./learn-command.ts";
import { refuseRepeats } from "./options.ts";
import { addReportCommands } from "./report-commands.ts";
import { addTestCommands } from "./test-commands.ts";
import { addUpgradeCommands } from "./upgrade-commands.ts";

// Each action imports its code when it runs, so that the commands which start no Pi stay quick.
function newProgram(): Command {
  const program = new Command("rolecall")
    .description("A spec and conformance kit for the subagent hosts and role packs of the Pi coding agent.")
    .version(ownVersion())
    .exitOverride();
  addCheckCommands(program);
  addTestCommands(program);
  addLearnCommand(program);
  addCompatCommand(program);
  addReportCommands(program);
  addUpgradeCommands(program);
  addEditorCommands(program);
  addAuthorCommands(program);
  refuseRepeats(program);
  // Last, since a command inherits this from the one that it is added to.
  return program.configureHelp({ formatHelp: overview });
}

function exitCodeFor(error: unknown): number {
  if (error instanceof CommanderError) return error.exitCode === 0 ? exitCode.ok : exitCode.usage;
  const isExpected = error instanceof UsageError || error instanceof CannotRunError;
  const text = isExpected
    ? error.message
    : tellsOfFullDisk(error)
      ? `The disk is full. (${messageOf(error)})`
      : `internal error: ${error instanceof Error ? error.stack : error}`;
  process.stderr.write(`rolecall: ${printableLines(text).join("\n")}\n`);
  return error instanceof UsageError ? exitCode.usage : exitCode.inconclusive;
}

for (const stream of [process.stdout, process.stderr]) {
  stream.on("error", (error) => {
    // A reader that has had enough changes no verdict, but a report that was cut short is none.
    if (codeOf(error) === "EPIPE") return;
    if (stream === process.stdout)
      process.stderr.write(`rolecall: Cannot write the output: ${messageOf(error)}\n`);
    process.exit(exitCode.inconclusive);
  });
}

try {
  await newProgram().parseAsync();
} catch (error) {
  process.exitCode = exitCodeFor(error);
}
