import { type Command, InvalidArgumentError, Option } from "commander";
import { profileNames } from "../../spec/profiles/names.ts";
import { UsageError } from "../base/errors.ts";

/** For an option that can be repeated. */
export const collect = (value: string, earlier: string[] = []): string[] => [...earlier, value];

/** commander would keep the last value of an option that takes one, and drop the others in silence. */
export function refuseRepeats(command: Command): void {
  const given = new Map<string, Option>();
  for (const option of command.options) {
    const key = option.attributeName();
    command.on(`option:${option.name()}`, () => {
      const earlier = given.get(key);
      given.set(key, option);
      if (earlier && earlier !== option)
        throw new UsageError(`${earlier.long} and ${option.long} cannot both be given.`);
      if (earlier && option.required && !Array.isArray(command.getOptionValue(key)))
        throw new UsageError(`${option.long} takes one value, and is given more than once.`);
    });
  }
  command.commands.forEach(refuseRepeats);
}

export function formatOption(formats: readonly string[]): Option {
  return new Option("--format <format>", "how to print the report").choices(formats).default("text");
}

function seconds(value: string): number {
  if (!(Number(value) > 0 && Number(value) <= 86_400))
    throw new InvalidArgumentError("Give a number of seconds above 0, up to 86400.");
  return Number(value);
}

function profile(value: string, earlier?: string[]): string[] {
  if (!profileNames.some((name) => name === value))
    throw new InvalidArgumentError(`The profiles are ${profileNames.join(", ")}.`);
  return collect(value, earlier);
}

export const timeoutOption = (): Option =>
  new Option("--timeout <seconds>", "the deadline of each single operation (default: 30)").argParser(seconds);

export const profileOption = (description: string): Option =>
  new Option("--profile <profile>", description).argParser(profile);

export const piOption = (): Option =>
  new Option(
    "--pi <path>",
    "the pi executable (default: the project's, else one beside rolecall, else that on PATH)",
  );
