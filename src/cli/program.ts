import { Command, CommanderError } from "commander";
import { CannotRunError, codeOf, messageOf, UsageError } from "../errors.ts";
import { exitCode } from "../exit-code.ts";
import { ownVersion } from "../package-root.ts";
import { printableLines } from "../printable.ts";
import { addAuthorCommands } from "./author-commands.ts";
import { addCheckCommands } from "./check-commands.ts";
import { addEditorCommands } from "./editor-commands.ts";
import { addLiveCommands } from "./live-commands.ts";
import { addReportCommands } from "./report-commands.ts";
import { addUpgradeCommands } from "./upgrade-commands.ts";

const firstSteps = `
Examples:
  rolecall init pack      start a role pack
  rolecall check          check its files
  rolecall test pack      run it in real Pi
  rolecall test host      test a host, or draft its description
  rolecall roles scout    find out why a role is missing`;

function newProgram(): Command {
  const program = new Command("rolecall")
    .description("A spec and conformance kit for the subagent hosts and role packs of the Pi coding agent.")
    .version(ownVersion())
    .addHelpText("after", firstSteps)
    .exitOverride();
  addCheckCommands(program);
  addLiveCommands(program);
  addReportCommands(program);
  addUpgradeCommands(program);
  addEditorCommands(program);
  addAuthorCommands(program);
  return program;
}

function exitCodeFor(error: unknown): number {
  if (error instanceof CommanderError) return error.exitCode === 0 ? exitCode.ok : exitCode.usage;
  const isExpected = error instanceof UsageError || error instanceof CannotRunError;
  const text = isExpected ? error.message : `internal error: ${error instanceof Error ? error.stack : error}`;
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
