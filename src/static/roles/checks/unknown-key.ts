import { foreignKeys } from "../../../../spec/profiles/catalog/vocabulary.ts";
import type { Finding } from "../../../base/diagnostics/finding.ts";
import { quoted } from "../../../base/phrases.ts";
import { closestWord, isPlainSlip } from "../../../base/suggest.ts";
import { saysOff } from "../limits.ts";
import type { KeySubject } from "../subject.ts";
import { isWritten } from "../subject.ts";

export function unknownKey(subject: KeySubject): Finding | undefined {
  if (subject.rule) return undefined;
  const { key, keySpan } = subject.entry;
  const { keys } = subject.reader;
  const { readers, isInPack } = subject.context;
  // A pack for several hosts holds the keys of each.
  if (
    isInPack &&
    readers.some((other) => other.host.name !== subject.reader.host.name && other.keys.has(key))
  )
    return undefined;
  const closest = foreignKeys.includes(key) ? undefined : closestWord(key, keys.keys());
  const meant = closest !== undefined && !isWritten(closest, subject) ? closest : undefined;
  const isStillOffered = saysOff(subject.entry, subject.outline) && subject.reading.refusals.length === 0;
  return {
    code: "unknown-key",
    key: meant ?? key,
    ...keySpan,
    cause: `${quoted(key)} is not a known key.`,
    effect: isStillOffered ? "ignore it, and offer the role" : "ignore it",
    // A key that is no slip for one of this host's belongs to another tool.
    ...(meant === undefined && !isStillOffered && { severity: "info" }),
    hint: meant && `Did you mean "${meant}"?`,
    repairs: meant && isPlainSlip(key, meant) ? [{ ...keySpan, text: meant }] : [],
  };
}
