import { allOf, fails, holds, type Judgement, unknown } from "./judgement.ts";
import type { Seen } from "./seen.ts";

/** Finding the usual words shows that a text says a thing. Their absence shows nothing, except of the reference. */
export function judgeWording(seen: Seen, what: string, text: string, patterns: string[] = []): Judgement {
  const missing = seen.setting.isReference ? fails : unknown;
  const shown = JSON.stringify(text.slice(0, 700));
  return allOf(
    patterns.map((pattern) =>
      new RegExp(pattern, "i").test(text)
        ? holds
        : missing(`${what} has no words like /${pattern}/, though it may say so in others: ${shown}`),
    ),
  );
}
