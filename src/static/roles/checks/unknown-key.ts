import { foreignKeys } from "../../../../spec/profiles/catalog/vocabulary.ts";
import type { Finding, Unplaced } from "../../../base/diagnostics/finding.ts";
import { quoted } from "../../../base/phrases.ts";
import { closestWord, isPlainSlip } from "../../../base/suggest.ts";
import { modelledChild } from "../dialects/read-role.ts";
import { isWritten, type KeyOnHost } from "../file-on-host.ts";
import { judgeRole } from "../judge-role.ts";
import { saysOff } from "../limits.ts";
import { partOf } from "../meant-role.ts";

export function unknownKey(onHost: KeyOnHost): Finding | undefined {
  if (onHost.rule) return undefined;
  const { role, reading, reader } = onHost;
  const { key, keySpan } = onHost.entry;
  const { keys } = reader;
  const { readers, isInPack, shipped } = onHost.context;
  // A pack for several hosts holds the keys of each.
  if (
    (isInPack || shipped) &&
    readers.some((other) => other.host.name !== reader.host.name && other.keys.has(key))
  )
    return undefined;
  const part = partOf(onHost.entry);
  const isLost = part && judgeRole(role, modelledChild(reading, reader)).some((each) => each.part === part);
  // Of its other keys, a learnt host may act on any in a way that no launch shows.
  if (reader.learnt && !(isLost && key === part)) return undefined;
  const closest = foreignKeys.includes(key) ? undefined : closestWord(key, keys.keys());
  const meant = closest !== undefined && !isWritten(closest, onHost) ? closest : undefined;
  const isStillOffered = saysOff(onHost.entry, onHost.outline) && reading.refusals.length === 0;
  return {
    code: "unknown-key",
    key: meant ?? key,
    ...keySpan,
    cause: `${quoted(key)} is not a known key.`,
    effect: `ignore it${isStillOffered ? ", and offer the role" : isLost ? `, and run ${quoted(reading.name)} without the ${part} that it names` : ""}`,
    // A key that is no slip for one of this host's belongs to another tool.
    ...(meant === undefined && !isStillOffered && !isLost && { severity: "info" }),
    hint: meant && `Did you mean "${meant}"?`,
    repairs: meant && isPlainSlip(key, meant) ? [{ ...keySpan, text: meant }] : [],
  };
}

/** Settings have keys that rolecall does not model, so only a plain slip for one that it does is named. */
export function keySlips(
  settings: object,
  known: readonly string[],
): (Omit<Unplaced, "code"> & { path: string[] })[] {
  return Object.keys(settings).flatMap((key) => {
    const meant = known.includes(key) ? undefined : known.find((each) => isPlainSlip(key, each));
    const cause = `${quoted(key)} is not a known key.`;
    return meant ? { path: [key], cause, effect: "ignore it", hint: `Did you mean "${meant}"?` } : [];
  });
}
