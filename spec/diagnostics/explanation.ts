/** A file of an example: its text, or a description of what text cannot show. `{folder}` is the folder that holds it. */
export type ExampleFile =
  | string
  | { linkTo: string }
  | { text: string; times: number }
  | { text: string; encoding: "utf16le" | "latin1" }
  | { text: string; readOnly: true };

export type ExampleFiles = Record<string, ExampleFile>;

/** What `rolecall explain` and the manual say about a code. Tests run both examples. */
export interface Explanation {
  /** The usual severity. A fault that makes the host refuse the file is an error whatever this says. */
  severity: "error" | "warning" | "info";
  summary: string;
  reason: string;
  /** Whether `--fix` repairs the bad example. */
  fixable?: boolean;
  /** The arguments of `rolecall` that show it, in a folder that holds the example's files. */
  command: string;
  bad: ExampleFiles;
  good: ExampleFiles;
}

export const rolePath = ".pi/agents/scout.md";

export function roleText(...lines: string[]): string {
  return `---\n${lines.join("\n")}\n---\nFind the code that the task names.\n`;
}

export const named = ["name: scout", "description: Finds code"];

/** A project with one role, which has these lines after its name and description. */
export function scoutWith(...lines: string[]): ExampleFiles {
  return { [rolePath]: roleText(...named, ...lines) };
}

export const cleanText = roleText(...named, "tools: read, grep");
export const clean: ExampleFiles = { [rolePath]: cleanText };

export const oldHerdr = "check --host pi-herdr-agents@1.3.0";
export const herdr = "check --host pi-herdr-agents";
export const piSubagents = "check --host pi-subagents";
export const tintinweb = "check --host @tintinweb/pi-subagents";
