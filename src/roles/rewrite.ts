import type { TextEdit } from "../../spec/generated/check-report.ts";
import { noToolWords } from "../../spec/profiles/catalog/vocabulary.ts";
import { yamlComments } from "./dialects/yaml.ts";
import { oneLine } from "./meaning.ts";
import type { Entry, Outline } from "./outline.ts";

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

/** Edits that write the entry anew in each form. Its comments move to the lines above it. */
export function rewrites(
  entry: Entry,
  { text, opening }: Outline,
  forms: string[],
  key: string = entry.key,
): TextEdit[] {
  const written = text.slice(entry.inlineStart, entry.end);
  const isProse = entry.key === "description" && /^[^"'|>#\r\n]/.test(written);
  const comments = isProse ? [] : yamlComments(`key: ${written}`);
  const lineEnd = /^\r\n?/.exec(text.slice(opening.end, opening.end + 2))?.[0] ?? "\n";
  return forms.map((form) => ({
    start: entry.start,
    end: entry.end,
    text: [...comments, `${key}:${/^(\n|$)/.test(form) ? "" : " "}${form}`]
      .join("\n")
      .replaceAll("\n", lineEnd),
  }));
}

export function applyEdit(text: string, edit: TextEdit): string {
  return text.slice(0, edit.start) + edit.text + text.slice(edit.end);
}
