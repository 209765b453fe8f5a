import type { CaseRun } from "./case-run.ts";
import { allOf, fails, holds, type Judgement, unknown } from "./judgement.ts";

/** Finding the usual words shows that a text says a thing. Their absence shows nothing, except of the reference. */
export function judgeWording(
  run: CaseRun,
  subject: string,
  text: string,
  patterns: string[] = [],
): Judgement {
  const missing = run.target.isReference ? fails : unknown;
  const shown = JSON.stringify(text.slice(0, 700));
  return allOf(
    patterns.map((pattern) =>
      new RegExp(pattern, "i").test(text)
        ? holds
        : missing(`${subject} has no words like /${pattern}/, though it may say so in others: ${shown}`),
    ),
  );
}
