import type { Finding } from "../../../base/diagnostics/finding.ts";
import { isLimitKey } from "../dialects/limit-keys.ts";
import { plainRewrites } from "../rewrite.ts";
import type { KeySubject } from "../subject.ts";
import { hostValue } from "../subject.ts";

export function keyForm(subject: KeySubject): Finding | undefined {
  const { entry, rule } = subject;
  const { key } = entry;
  // A tool limit that the host does not see is the graver tools-limit-ignored.
  if (!rule || entry.isRegular || hostValue(key, subject) !== undefined || isLimitKey(key)) return undefined;
  return {
    code: "key-form",
    key,
    ...entry.keySpan,
    cause: `"${key}" is not written as "${key}: value" at the start of its line.`,
    effect: "not see it",
    repairs: plainRewrites(entry, subject),
  };
}
