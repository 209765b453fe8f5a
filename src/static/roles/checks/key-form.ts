import type { Finding } from "../../../base/diagnostics/finding.ts";
import { quoted } from "../../../base/phrases.ts";
import { isLimitKey } from "../dialects/limit-keys.ts";
import type { Entry } from "../outline.ts";
import { plainRewrites } from "../rewrite.ts";
import { hostValue, type KeySubject, type Subject } from "../subject.ts";

export function keyForm(subject: KeySubject): Finding | undefined {
  const { entry, rule } = subject;
  const { key } = entry;
  // A tool limit that the host does not see is the graver tools-limit-ignored.
  if (!rule || entry.isRegular || hostValue(key, subject) !== undefined || isLimitKey(key)) return undefined;
  return { ...irregularKey(entry, subject), effect: "not see it" };
}

export function irregularKey(entry: Entry, subject: Subject): Finding {
  const { key, keySpan } = entry;
  const cause = `${quoted(key)} is not written as "${key}: value" at the start of its line.`;
  return { code: "key-form", key, ...keySpan, cause, repairs: plainRewrites(entry, subject) };
}
