import { type Command, InvalidArgumentError } from "commander";
import { randomInputs } from "../../spec/random-defaults.ts";
import type { TestOptions } from "../runner/test-options.ts";
import { collect } from "./options.ts";

export interface SuiteFlags {
  revision?: string;
  cases?: string[];
  boundaries?: boolean;
  generate?: number;
  seed?: number;
  saveTo?: string;
  jobs?: number;
}

function wholeNumber(least: number, most: number): (value: string) => number {
  return (value) => {
    if (!/^\d+$/.test(value) || Number(value) < least || Number(value) > most)
      throw new InvalidArgumentError(`Give a whole number from ${least} to ${most}.`);
    return Number(value);
  };
}

/** The options that choose which cases a `test` command runs. */
export function withSuiteOptions(command: Command): Command {
  command
    .option("--revision <name>", "run only the cases of this frozen revision (default: every case)")
    .option("--cases <file>", "run this case file in place of the built-in cases (repeatable)", collect);
  if (!["host", "adapter"].includes(command.name())) return command;
  return command
    .option("--jobs <count>", "how many copies may share the cases (default: up to 4)", wholeNumber(1, 64))
    .option("--boundaries", "run the cases generated from schemas (default: on an adapter only)")
    .option("--no-boundaries", "run the authored cases alone")
    .option(
      "--generate <count>",
      "also compare with the reference on this many random inputs of each topic",
      wholeNumber(1, randomInputs.maxCount),
    )
    .option(
      "--seed <number>",
      `the seed of those inputs (default: ${randomInputs.seed})`,
      wholeNumber(0, 2 ** 31 - 1),
    )
    .option(
      "--save-to <dir>",
      `where a difference is saved as a case file (default: ${randomInputs.saveTo})`,
    );
}

export function suiteOptionsOf(flags: SuiteFlags): TestOptions {
  const { revision, cases, boundaries, generate, seed, saveTo, jobs } = flags;
  return { revision, caseFiles: cases, boundaries, generate, seed, saveTo, jobs };
}

/** The flags without which a rerun of one result would not find it. */
export function suiteFlagsToKeep({ revision, cases, generate, seed, saveTo }: SuiteFlags) {
  return { revision, cases, generate, seed, "save-to": saveTo };
}
