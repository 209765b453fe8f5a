import type { Explanation } from "../../../spec/diagnostics/explanation.ts";
import { explanations, isCode } from "../../../spec/diagnostics/index.ts";
import { UsageError } from "../errors.ts";
import { didYouMean } from "../suggest.ts";

/** The reason for a diagnostic, with a bad and a good example. */
export function explain(code: string): Explanation {
  if (isCode(code)) return explanations[code];
  throw new UsageError(
    `"${code}" is not a diagnostic code.${didYouMean(code, Object.keys(explanations))} "rolecall explain" lists them.`,
  );
}
