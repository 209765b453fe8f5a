import type { Finding } from "../../../base/diagnostics/finding.ts";
import { quoted } from "../../../base/phrases.ts";
import { isLimitKey } from "../dialects/limit-keys.ts";
import { type FileOnHost, hostValue, type KeyOnHost } from "../file-on-host.ts";
import type { Entry } from "../outline.ts";
import { plainRewrites } from "../rewrite.ts";

export function keyForm(onHost: KeyOnHost): Finding | undefined {
  const { entry, rule } = onHost;
  const { key } = entry;
  // A tool limit that the host does not see is the graver tools-limit-ignored.
  if (!rule || entry.isRegular || hostValue(key, onHost) !== undefined || isLimitKey(key)) return undefined;
  return { ...irregularKey(entry, onHost), effect: "not see it" };
}

export function irregularKey(entry: Entry, onHost: FileOnHost): Finding {
  const { key, keySpan } = entry;
  const cause = `${quoted(key)} is not written as "${key}: value" at the start of its line.`;
  return { code: "key-form", key, ...keySpan, cause, repairs: plainRewrites(entry, onHost) };
}
