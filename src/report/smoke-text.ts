import type { Colors } from "picocolors/types.js";
import { printable, printableLines } from "../base/printable.ts";
import type { SmokeStage } from "../live/runner/smoke-check.ts";

const maxShownLength = 600;

const labels = { stdin: "sent    ", stdout: "received", stderr: "stderr  " };

export function smokeText(stages: SmokeStage[], colors: Colors): string {
  const blocks = stages.map(({ name, status, message, lines, dropped }) => [
    `${(status === "pass" ? colors.green : colors.red)(status.toUpperCase())} ${colors.bold(name)}`,
    ...(dropped > 0 ? [`  … ${dropped} earlier lines`] : []),
    ...lines.map(({ stream, text }) => {
      const rest = text.length > maxShownLength ? `… (${text.length} characters)` : "";
      return `  ${colors.dim(labels[stream])} ${printable(text.slice(0, maxShownLength))}${rest}`;
    }),
    ...explanation(message).map((line) => `  ${colors.bold(line)}`),
    ...(message.includes("gave no answer")
      ? ["  If it did print a reply, end the line with a newline and flush standard output."]
      : []),
  ]);
  return blocks.map((block) => `${block.join("\n")}\n`).join("\n");
}

/** A bad reply's message quotes the exchange, which is shown above it here. */
function explanation(message: string): string[] {
  return printableLines(message).filter((line) => line !== "" && !/^(sent|received): /.test(line));
}
