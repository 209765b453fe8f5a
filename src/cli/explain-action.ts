import { explanations } from "../../spec/diagnostics/index.ts";
import { explain } from "../diagnostics/explain.ts";
import { tableLines } from "../report/diagnostics-text.ts";
import { explanationBlocks } from "../report/explanation-markdown.ts";

export function runExplain(code: string | undefined): void {
  const text =
    code === undefined
      ? tableLines(Object.entries(explanations).map(([name, { summary }]) => [name, summary])).join("\n")
      : explanationBlocks(code, explain(code)).join("\n\n");
  process.stdout.write(`${text}\n`);
}
