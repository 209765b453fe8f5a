import type { Code } from "../../../../spec/diagnostics/index.ts";
import { exactKeyRefusals } from "./exact-keys.ts";
import { isLimitKey } from "./limit-keys.ts";
import type { Reader } from "./reader.ts";
import { runnerProfileRefusals } from "./runner-profile.ts";
import type { Frontmatter } from "./syntaxes/syntax.ts";
import { expectation, isValidValue } from "./values.ts";

/** One reason why a host does not load a file. */
export interface Refusal {
  code: Code;
  key?: string;
  cause: string;
  hint?: string;
  /** The host says nothing about it. */
  isSilent?: boolean;
}

/** Where a file stands. */
export interface Placement {
  /** The file's name without `.md`. */
  stem: string;
  isInPack: boolean;
}

/** Every reason why the host refuses this frontmatter; a real host stops at its first. */
export function refusalsOf(
  frontmatter: Frontmatter,
  name: string,
  reader: Reader,
  placement: Placement,
): Refusal[] {
  const { fields, body, error } = frontmatter;
  if (error) return [{ code: "yaml-syntax", cause: `The frontmatter is not valid YAML: ${error.message}.` }];
  const hasNoPrompt = reader.refuses.needsPrompt && (body.trim() === "" || body.includes("\0"));
  return [
    ...missingKeys(fields, reader, placement),
    ...[...fields].flatMap(([key, value]) =>
      value === undefined ? [] : (keyRefusal(key, value, reader) ?? []),
    ),
    ...exactKeyRefusals(frontmatter, reader),
    ...(reader.refuses.runnerProfile ? runnerProfileRefusals(fields, reader) : []),
    ...nameRefusals(name, fields, reader, placement),
    ...(hasNoPrompt
      ? [{ code: "prompt-missing", cause: "There is no prompt below the frontmatter." } as const]
      : []),
  ];
}

function hasStrictIdentity(reader: Reader, { isInPack }: Placement): boolean {
  return isInPack && reader.packs?.strictIdentity === true;
}

export function isSilentWhenIncomplete(reader: Reader, placement: Placement): boolean {
  return reader.refuses.silentWhenIncomplete === true && !hasStrictIdentity(reader, placement);
}

function missingKeys(fields: Frontmatter["fields"], reader: Reader, placement: Placement): Refusal[] {
  const isMissing = (key: string): boolean => {
    const value = fields.get(key);
    if (!reader.syntax.isTyped) return !value;
    return reader.keys.get(key)?.type === "text" ? typeof value !== "string" : value === undefined;
  };
  const required = new Set([
    ...reader.required,
    ...(hasStrictIdentity(reader, placement) ? ["description"] : []),
  ]);
  return [...required].filter(isMissing).map((key) => ({
    code: "missing-key",
    key,
    cause: `The role has no "${key}".`,
    isSilent: isSilentWhenIncomplete(reader, placement),
  }));
}

function keyRefusal(key: string, value: unknown, reader: Reader): Refusal | undefined {
  const { retiredKeys = {}, validatedKeys } = reader.refuses;
  const rule = reader.keys.get(key);
  if (Object.hasOwn(retiredKeys, key)) {
    return { code: "retired-key", key, cause: `"${key}" is no longer supported.`, hint: retiredKeys[key] };
  }
  const isRefusedUnknown = reader.closed || (reader.refuses.foreignLimits && isLimitKey(key));
  if (!rule)
    return isRefusedUnknown ? { code: "unknown-key", key, cause: `"${key}" is not a known key.` } : undefined;
  if (!validatedKeys?.includes(key) || isValidValue(key, value, reader)) return undefined;
  const code = rule.type === "names" && !Array.isArray(value) ? "list-form" : "invalid-value";
  return {
    code,
    key,
    cause: `"${key}" must be ${code === "list-form" && reader.parser.lists === "array" ? "a YAML list" : expectation(rule)}.`,
  };
}

function nameRefusals(
  name: string,
  fields: Frontmatter["fields"],
  reader: Reader,
  placement: Placement,
): Refusal[] {
  const { nameMustNotHold } = reader.refuses;
  const { namePrefixKey } = reader.parser;
  const declared = fields.get("name");
  if (nameMustNotHold && typeof declared === "string" && declared.includes(nameMustNotHold)) {
    return [{ code: "invalid-value", key: "name", cause: `A name must not hold "${nameMustNotHold}".` }];
  }
  if (namePrefixKey && namePrefix(fields, reader) === null) {
    return [
      {
        code: "invalid-value",
        key: namePrefixKey,
        cause: `"${namePrefixKey}" must be letters and digits, with dashes or dots between.`,
      },
    ];
  }
  if (!hasStrictIdentity(reader, placement) || name === placement.stem) return [];
  const cause = `The pack role "${name}" is in a file named "${placement.stem}".`;
  return [
    { code: "name-mismatch", key: "name", cause, hint: "Rename the file or the role, or remove the name." },
  ];
}

/** What goes before the name, with its dot; null where the value gives no valid prefix. */
export function namePrefix(fields: Frontmatter["fields"], { parser }: Reader): string | null {
  const value = parser.namePrefixKey && fields.get(parser.namePrefixKey);
  if (typeof value !== "string" || value === "") return "";
  const slug = value
    .toLowerCase()
    .replace(/\s/g, "-")
    .replace(/[^a-z0-9.-]/g, "")
    .replace(/([.-])\1+/g, "$1");
  const trimmed = slug.slice(
    slug.search(/[a-z0-9]|$/),
    [...slug].findLastIndex((letter) => /\w/.test(letter)) + 1,
  );
  return trimmed === "" || trimmed.includes(".-") ? null : `${trimmed}.`;
}
