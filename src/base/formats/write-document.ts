import { existsSync } from "node:fs";
import { isDeepStrictEqual } from "node:util";
import { applyEdits, modify, parse as parseJsonc, stripComments } from "jsonc-parser";
import { parseDocument, stringify } from "yaml";
import { readText } from "../files/read-text.ts";
import { createFile, replaceFile } from "../files/write-file.ts";
import { isObject } from "../json.ts";
import { isJsonFile } from "./read-document.ts";

/** Without a value, the key is removed. */
type Change = [path: string[], value: unknown];

/** Saves one of rolecall's own formats as `readDocument` reads it. A file keeps its comments and line ends. */
export function writeDocument(file: string, value: object): void {
  const saved = existsSync(file) ? readText(file) : undefined;
  const before = saved?.replace(/\r\n?/g, "\n") ?? "";
  // Under any other name it is read as YAML, which JSON is too.
  const isYaml = /\.ya?ml$/i.test(file) || (!isJsonFile(file) && /^[^{]/.test(before.trimStart()));
  const after = isYaml ? asYaml(value, before) : asJson(value, before);
  if (saved === undefined) createFile(file, after);
  else replaceFile(file, saved.includes("\r\n") ? after.replaceAll("\n", "\r\n") : after);
}

function asJson(value: object, before: string): string {
  if (stripComments(before) === before) return `${JSON.stringify(value, null, 2)}\n`;
  const options = { formattingOptions: { insertSpaces: true, tabSize: 2 } };
  return changes(parseJsonc(before), value).reduce(
    (text, [path, changed]) => applyEdits(text, modify(text, path, changed, options)),
    before,
  );
}

function asYaml(value: object, before: string): string {
  if (!/(^|\s)#/.test(before)) return stringify(value);
  const document = parseDocument(before);
  for (const [path, changed] of changes(document.toJS(), value)) {
    if (changed === undefined) document.deleteIn(path);
    else document.setIn(path, changed);
  }
  return String(document);
}

function changes(before: unknown, after: unknown, path: string[] = []): Change[] {
  if (!isObject(before) || !isObject(after)) return isDeepStrictEqual(before, after) ? [] : [[path, after]];
  return Object.keys({ ...after, ...before }).flatMap((key) =>
    changes(before[key], after[key], [...path, key]),
  );
}
