import type { KeyRule } from "../../spec/dialects/parts/key-rule.ts";
import type { TextEdit } from "../../spec/generated/check-report.ts";
import type { Finding } from "../diagnostics/finding.ts";
import { quoted } from "../phrases.ts";
import { closestWord, isPlainSlip } from "../suggest.ts";
import { isLimitKey } from "./dialects/limit-keys.ts";
import { stringified } from "./dialects/lists.ts";
import { expectation, flagValue, isValidValue } from "./dialects/values.ts";

import { meantNames, meantText, oneLine } from "./meaning.ts";
import { type Entry, valueSpan } from "./outline.ts";
import { listForms, rewrites, textForms } from "./rewrite.ts";
import { hostValue, type Subject } from "./subject.ts";

/** Edits that write what the author meant by an entry in each plain form. */
export function plainRewrites(entry: Entry, { outline, reader }: Subject): TextEdit[] {
  const { key } = entry;
  if (isLimitKey(key) || reader.keys.get(key)?.type === "names") {
    const { names, isCertain } = meantNames(entry, outline);
    return isCertain ? rewrites(entry, outline, listForms(names)) : [];
  }
  const text = meantText(entry, outline);
  // Quoting a broken list, map or quotation would only hide the fault.
  const isUnclosed = /^(\[[^\]]*|\{[^}]*|"[^"]*|'[^']*)$/.test(text ?? "");
  const isBrokenBlock = entry.key !== "description" && entry.isMultiline && text?.includes(": ");
  return text && !isUnclosed && !isBrokenBlock ? rewrites(entry, outline, textForms(text)) : [];
}

/** Compares a single value as the host reads it with what its author meant. */
export function valueFinding(entry: Entry, rule: KeyRule, subject: Subject): Finding | undefined {
  const meant = meantText(entry, subject.outline);
  if (meant === "") return undefined;
  const fault =
    rule.type === "text" ? textFault(entry, meant, subject) : wordFault(entry, rule, meant, subject);
  return fault && { key: entry.key, ...valueSpan(entry), ...fault };
}

type Fault = Pick<Finding, "code" | "cause"> & Partial<Finding>;

function textFault(entry: Entry, meant: string | undefined, subject: Subject): Fault | undefined {
  const { key } = entry;
  const got = hostValue(key, subject);
  if (meant === undefined) {
    return {
      code: "invalid-value",
      cause: `"${key}" must be text, not a list or a map.`,
      effect: readAs(got),
    };
  }
  if (typeof got === "string" && oneLine(got) === oneLine(meant)) return undefined;
  const repairs = plainRewrites(entry, subject);
  if (key === "description" && typeof got === "string" && !/^[|>][-+\d]*(\s+#.*)?$|^$/.test(got)) {
    const isOwedByPack = subject.context.isInPack && subject.reader.host.profiles.includes("role-packs");
    return {
      ...alteredDescription(entry, got, meant, repairs),
      code: "description-altered",
      ...(isOwedByPack && { severity: "error" }),
    };
  }
  return {
    code: "value-misread",
    cause: `"${key}" is meant as ${quoted(meant)}.`,
    effect: readAs(got),
    repairs,
  };
}

function alteredDescription(
  entry: Entry,
  got: string,
  meant: string,
  repairs: TextEdit[],
): Omit<Fault, "code"> {
  const hash = entry.inline.search(/(?<=\s)#/);
  if (!oneLine(meant).startsWith(oneLine(got))) {
    return { cause: "The description uses YAML's quotes, escapes or marks.", effect: readAs(got), repairs };
  }
  const effect = `cut it after ${quoted(got.slice(-30))}`;
  if (hash < 0 || got.length > hash)
    return { cause: "The description goes on below its first line.", effect, repairs };
  return {
    start: entry.inlineStart + hash,
    cause: 'In YAML, " #" starts a comment.',
    effect,
    hint: "Put the description in quotes, or the comment on a line of its own.",
    // "# " may well be a comment.
    repairs: /^#\S/.test(entry.inline.slice(hash)) ? repairs : [],
  };
}

function readAs(got: unknown): string {
  if (typeof got === "string") return `read it as ${quoted(got)}`;
  return got === undefined || got === null ? "find no value for it" : "ignore it, as it is not text to YAML";
}

function wordFault(
  entry: Entry,
  rule: KeyRule,
  meant: string | undefined,
  subject: Subject,
): Fault | undefined {
  const { key } = entry;
  const { reader, outline } = subject;
  const got = hostValue(key, subject);
  if (got !== undefined && isValidValue(key, got, reader)) return undefined;
  const word = meant === undefined ? undefined : validWord(meant, rule);
  const cause = `"${key}" must be ${expectation(rule)}${typeof got === "object" || got === undefined ? "" : `, not ${quoted(stringified(got))}`}.`;
  const fallback =
    rule.type === "flag" && reader.parser.otherFlagsAreFalse && got !== undefined
      ? false
      : (flagValue(key, got, reader) ?? rule.default);
  const effect =
    rule.type === "flag" && fallback !== undefined ? `take it for ${fallback}` : "not understand it";
  if (word !== undefined) {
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
