import { basename, relative } from "node:path";
import picocolors from "picocolors";
import { shellLine } from "../base/phrases.ts";
import { printable } from "../base/printable.ts";
import { packagePath } from "../package-root.ts";
import type { Colors } from "../report/diagnostics-text.ts";
import { type Verdict, verdictLines } from "../report/verdict.ts";

export function print(text: string): void {
  process.stdout.write(`${text}\n`);
}

/** Sets the exit code, and ends a report for a person with the verdict. */
export function conclude(verdict: Verdict, format: string): void {
  if (format === "text") print(verdictLines(verdict, terminalColors()).join("\n"));
  process.exitCode = verdict.exitCode;
}

/** picocolors by itself would also colour a pipe whenever CI is set. */
export function terminalColors(): Colors {
  const { FORCE_COLOR, NO_COLOR, TERM } = process.env;
  const isTerminal = process.stdout.isTTY === true && TERM !== "dumb";
  return picocolors.createColors(!NO_COLOR && (FORCE_COLOR ? FORCE_COLOR !== "0" : isTerminal));
}

type OnStep = (label: string, done: number, total: number) => void;

/** Shows one line of progress while `work` runs: on a terminal's standard error, or through the Pi extension. */
export async function withProgress<T>(work: (onStep?: OnStep) => Promise<T>): Promise<T> {
  const { stderr } = process;
  const line = (label: string, done: number, total: number): string =>
    printable(`[${done + 1}/${total}] ${label}`);
  // The callback takes the error of a Pi that has gone.
  if (process.send) return work((...step) => process.send?.(line(...step), () => undefined));
  if (!stderr.isTTY || process.env.TERM === "dumb") return work();
  const show = (text: string): void =>
    void stderr.write(`\r\x1b[K${text.slice(0, (stderr.columns || 80) - 1)}`);
  try {
    return await work((...step) => show(line(...step)));
  } finally {
    show("");
  }
}

/** rolecall with these arguments, as it was started this time. */
export function commandLine(words: string[]): string {
  return shellLine([...program(), ...words]);
}

function program(): string[] {
  if (basename(process.argv[1] ?? "") === "rolecall")
    return process.env.npm_command ? ["npx", "rolecall"] : ["rolecall"];
  const script = packagePath("dist/rolecall.js");
  const nearby = relative(process.cwd(), script);
  return ["node", nearby.startsWith("..") ? script : nearby];
}
