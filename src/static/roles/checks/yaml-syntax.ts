import type { Finding } from "../../../base/diagnostics/finding.ts";
import { quoted } from "../../../base/phrases.ts";
import type { FileOnHost } from "../file-on-host.ts";
import { yamlValue } from "../meaning.ts";
import { type Entry, valueSpan } from "../outline.ts";
import { plainRewrites } from "../rewrite.ts";
import { duplicateKey } from "./duplicate-key.ts";
import { irregularKey } from "./key-form.ts";

/** Traces a YAML error to the keys that cause it, since the parser often notices lines later. */
export function yamlSyntax(onHost: FileOnHost): Finding[] {
  const { outline, reading } = onHost;
  const broken = outline.entries.flatMap((entry) => brokenEntry(entry, onHost) ?? []);
  // After a stray line, what looks like a key may be prose.
  const traced = outline.strays.length > 0 ? [] : [...broken, ...duplicateKey(onHost)];
  if (traced.length > 0) return traced;
  const { message = "", line = 1 } = reading.frontmatter?.error ?? {};
  const { start, end } = outline.strays[0] ?? outline.lines[line - 1] ?? outline.opening;
  const cause =
    outline.strays.length > 0
      ? "This line is not a key, so the frontmatter is not valid YAML."
      : `The frontmatter is not valid YAML: ${message}.`;
  return [{ code: "yaml-syntax", start, end, cause }];
}

function brokenEntry(entry: Entry, onHost: FileOnHost): Finding | undefined {
  const { key, inline } = entry;
  const { error } = yamlValue(entry, onHost.outline);
  const head = onHost.outline.text.slice(entry.start, entry.inlineStart);
  const isYamlKey = entry.isRegular || /^\S.*:\s+$/.test(head);
  if (!error) return isYamlKey ? undefined : irregularKey(entry, onHost);
  const colon = /^[^"'[{|>]/.test(inline) ? inline.search(/:(\s|$)/) : -1;
  const span =
    colon < 0 ? valueSpan(entry) : { start: entry.inlineStart + colon, end: entry.inlineStart + colon + 1 };
  const cause =
    colon < 0
      ? `The value of ${quoted(key)} is not valid YAML: ${error.message}.`
      : `The value of ${quoted(key)} holds a colon and a space, which YAML allows only in quotes.`;
  return { code: "yaml-syntax", key, ...span, cause, repairs: plainRewrites(entry, onHost) };
}
