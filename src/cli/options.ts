import { Option } from "commander";

/** For an option that can be repeated. */
export const collect = (value: string, earlier: string[] = []): string[] => [...earlier, value];

export function formatOption(formats: readonly string[]): Option {
  return new Option("--format <format>", "how to print the report").choices(formats).default("text");
}
