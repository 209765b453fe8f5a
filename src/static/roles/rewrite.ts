import type { TextEdit } from "../../../spec/generated/check-report.ts";
import { noToolWords } from "../../../spec/profiles/catalog/vocabulary.ts";
import { isLimitKey } from "./dialects/limit-keys.ts";
import { yamlComments } from "./dialects/yaml.ts";
import type { FileOnHost } from "./file-on-host.ts";
import { unreadLimits } from "./limits.ts";
import { meantNames, meantText, oneLine } from "./meaning.ts";
import { type Entry, lineEndOf, type Outline } from "./outline.ts";

/** Each way to write this text on one line, plainest first. */
export function textForms(text: string): string[] {
  const line = oneLine(text);
  const quotedForms = line.includes("'")
    ? [JSON.stringify(line), `'${line.replaceAll("'", "''")}'`]
    : [JSON.stringify(line), `'${line}'`];
  // Hosts that read no escapes still read a folded block.
  return [line, ...quotedForms, `>-\n  ${line}`];
}

export function listForms(names: string[]): string[] {
  if (names.length === 0) return ["[]", "", ...noToolWords];
  const items = names.map((name) => (/^[\w/~][\w:./@-]*$/.test(name) ? name : JSON.stringify(name)));
  return [names.join(", "), `[${items.join(", ")}]`, items.map((item) => `\n  - ${item}`).join("")];
}

export const entryText = (key: string, form: string): string =>
  `${key}:${/^(\n|$)/.test(form) ? "" : " "}${form}`;

/** Edits that write the entry anew in each form. Its comments move to the lines above it. */
export function rewrites(
  entry: Entry,
  outline: Outline,
  forms: string[],
  key: string = entry.key,
): TextEdit[] {
  // As part of a tidy value, a limit would be lost for good.
  if (unreadLimits(outline).some(({ start }) => entry.start <= start && start < entry.end)) return [];
  const written = outline.text.slice(entry.inlineStart, entry.end);
  const isProse = entry.key === "description" && /^[^"'|>#\r\n]/.test(written);
  const comments = isProse ? [] : yamlComments(`key: ${written}`);
  const lineEnd = lineEndOf(outline);
  return forms.map((form) => ({
    start: entry.start,
    end: entry.end,
    text: [...comments, entryText(key, form)].join("\n").replaceAll("\n", lineEnd),
  }));
}

export function applyEdit(text: string, edit: TextEdit): string {
  return text.slice(0, edit.start) + edit.text + text.slice(edit.end);
}

/** Edits that write what the author meant by an entry in each plain form. */
export function plainRewrites(entry: Entry, { outline, reader }: FileOnHost): TextEdit[] {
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
