import type { KeyRule } from "../../../../spec/dialects/parts/key-rule.ts";
import type { Finding } from "../../../base/diagnostics/finding.ts";
import { quoted } from "../../../base/phrases.ts";
import { closestWord, isPlainSlip } from "../../../base/suggest.ts";
import { stringified } from "../dialects/lists.ts";
import { expectation, flagValue, isValidValue } from "../dialects/values.ts";
import type { KeyOnHost, ValueComparison } from "../file-on-host.ts";
import { valueSpan } from "../outline.ts";
import { rewrites } from "../rewrite.ts";
import { nameSpan } from "../tool-names.ts";
import { readAs } from "./value-misread.ts";

type Fault = Pick<Finding, "code" | "cause"> & Partial<Finding>;

export function invalidValue(onHost: KeyOnHost): Finding | undefined {
  const { entry, rule, value } = onHost;
  if (!rule || !value) return undefined;
  const fault = rule.type === "text" ? notText(entry.key, value) : wrongWord(rule, value, onHost);
  return fault && { key: entry.key, ...valueSpan(entry), ...fault };
}

/** The host lists such a role, and refuses it only at launch. */
export function forbiddenExtension({ entry, list, reader, reading, outline }: KeyOnHost): Finding[] {
  const { forbiddenExtensions = [] } = reader.refuses;
  if (entry.key !== "extensions" || forbiddenExtensions.length === 0) return [];
  const isForbidden = (part: string): boolean => forbiddenExtensions.includes(part.replace(/\..*/s, ""));
  const source = list?.names.find((each) =>
    each
      .toLowerCase()
      .split(/[\\/:@]+/)
      .some(isForbidden),
  );
  if (source === undefined) return [];
  return [
    {
      code: "invalid-value",
      severity: "error",
      key: entry.key,
      ...nameSpan(source, entry, outline.text),
      cause: `No part of an extension's source may be ${forbiddenExtensions.join(" or ")}.`,
      effect: `refuse every launch of ${quoted(reading.name)}`,
    },
  ];
}

function notText(key: string, { meant, read }: ValueComparison): Fault | undefined {
  if (meant !== undefined) return undefined;
  return {
    code: "invalid-value",
    cause: `"${key}" must be text, not a list or a map.`,
    effect: readAs(read),
  };
}

function wrongWord(
  rule: KeyRule,
  { meant, read }: ValueComparison,
  { entry, reader, outline }: KeyOnHost,
): Fault | undefined {
  const { key } = entry;
  if (read !== undefined && isValidValue(key, read, reader)) return undefined;
  const word = meant === undefined ? undefined : validWord(meant, rule);
  const cause = `"${key}" must be ${expectation(rule)}${typeof read === "object" || read === undefined ? "" : `, not ${quoted(stringified(read))}`}.`;
  const fallback =
    rule.type === "flag" && reader.parser.otherFlagsAreFalse && read !== undefined
      ? false
      : (flagValue(key, read, reader) ?? rule.default);
  const effect =
    rule.type === "flag" && fallback !== undefined ? `take it for ${fallback}` : "not understand it";
  if (word !== undefined) {
    // Where the host acts otherwise than the word says, the fault is the graver one.
    const code = String(fallback) === word ? "invalid-value" : "value-misread";
    return { code, cause, effect, repairs: rewrites(entry, outline, [word]) };
  }
  const closest = meant && closestWord(meant, rule.type === "flag" ? ["true", "false"] : (rule.values ?? []));
  const repairs = closest && isPlainSlip(meant, closest) ? rewrites(entry, outline, [closest]) : [];
  return { code: "invalid-value", cause, effect, hint: closest && `Did you mean "${closest}"?`, repairs };
}

/** The valid value that this is another spelling of. */
function validWord(meant: string, rule: KeyRule): string | undefined {
  const word = meant.toLowerCase();
  if (rule.type === "flag")
    return /^(true|yes|on)$/.test(word) ? "true" : /^(false|no|off)$/.test(word) ? "false" : undefined;
  if (rule.type === "choice") return rule.values?.find((value) => value.toLowerCase() === word);
  return /^\d+$/.test(word) &&
    Number(word) >= (rule.minimum ?? 0) &&
    Number(word) <= (rule.maximum ?? Infinity)
    ? word
    : undefined;
}
