import { permissionKeys, readOnlyKeys, writingTools } from "../../spec/profiles/catalog/vocabulary.ts";
import type { Finding } from "../diagnostics/finding.ts";
import { isObject } from "../json.ts";
import { listed, quoted } from "../phrases.ts";
import { bare } from "../suggest.ts";
import { yamlValue } from "./meaning.ts";
import { type Entry, valueSpan } from "./outline.ts";
import type { Subject } from "./subject.ts";

/** Another program's way to forbid tools, such as `readonly: true`, which this host ignores. */
export function foreignRestriction(entry: Entry, { outline, reading }: Subject): Finding | undefined {
  const key = bare(entry.key);
  if (!readOnlyKeys.includes(key) && !permissionKeys.includes(key)) return undefined;
  const { value } = yamlValue(entry, outline);
  const permissions = permissionKeys.includes(key) && isObject(value) ? value : {};
  const isReadOnly = readOnlyKeys.includes(key) && value === true;
  // A read-only role may well be meant to run commands, so only the tools that do nothing but write count.
  const forbidden = writingTools.filter((tool) =>
    isReadOnly ? tool !== "bash" : permissions[tool] === "deny",
  );
  const kept = forbidden.filter((tool) => reading.tools?.includes(tool) ?? true);
  if (kept.length === 0) return undefined;
  return {
    code: "tools-limit-ignored",
    key: entry.key,
    ...entry.keySpan,
    cause: `${quoted(entry.key)} is not a known key.`,
    effect: `let ${quoted(reading.name)} keep ${listed(kept)}`,
    hint: 'List the tools that it may use under "tools".',
  };
}

/** Pi takes a `--tools` list of only `+name` and `-name` for changes to its default tools. */
export function relativeToolList(
  entry: Entry,
  names: string[],
  { reader, reading }: Subject,
): Finding | undefined {
  const isRelative = names.length > 0 && names.every((name) => /^[+-]/.test(name));
  if (!reader.tools.passedToPi || entry.key !== "tools" || !isRelative) return undefined;
  const kept = writingTools.filter((tool) => !names.includes(`-${tool}`));
  if (kept.length === 0) return undefined;
  return {
    code: "tools-limit-ignored",
    key: entry.key,
    ...valueSpan(entry),
    cause: "Names with + or - only change Pi's default tools.",
    effect: `let ${quoted(reading.name)} keep ${listed(kept)}`,
    hint: "List every tool that it may use, without signs.",
  };
}
