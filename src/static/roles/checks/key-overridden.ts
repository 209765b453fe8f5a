import type { Finding } from "../../../base/diagnostics/finding.ts";
import { quoted } from "../../../base/phrases.ts";
import { isSelector } from "../dialects/lists.ts";
import { habitsOf } from "../dialects/reader.ts";
import { flagValue } from "../dialects/values.ts";
import { hostValue, type KeyOnHost } from "../file-on-host.ts";
import { meantNames } from "../meaning.ts";

/** What the role asks for under one key, and takes away again by a flag. */
export function keyOverridden(onHost: KeyOnHost): Finding[] {
  const { entry, outline, reader, reading } = onHost;
  const { key, keySpan } = entry;
  return Object.entries(habitsOf(reader).overrides ?? {}).flatMap(([flag, keys]): Finding[] => {
    if (!keys.includes(key) || !flagValue(flag, hostValue(flag, onHost), reader)) return [];
    const asksForMore = (name: string): boolean =>
      key === reader.toolsKey ? isSelector(name, reader) : !/^(false|none)$/i.test(name);
    if (!meantNames(entry, outline).names.some(asksForMore)) return [];
    const what = key === reader.toolsKey ? `the selectors in "${key}"` : `"${key}"`;
    const cause = `"${flag}: true" overrides ${what}.`;
    const effect = `run ${quoted(reading.name)} without what is asked for there`;
    return [{ code: "key-overridden", key, ...keySpan, cause, effect, hint: "Remove one of the two." }];
  });
}
