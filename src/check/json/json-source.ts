import type { Code } from "../../../spec/diagnostics/index.ts";
import { type Finding, wholeFile } from "../finding.ts";
import type { Source } from "../read-source.ts";
import { type JsonText, readJsonText } from "./json-text.ts";

/** How a program gets from a file's bytes to JSON. */
export interface JsonHabits {
  /** It passes over a byte order mark. */
  skipsMark: boolean;
  /** It refuses bytes that are not UTF-8. Otherwise each becomes U+FFFD. */
  needsUtf8: boolean;
}

/** `JSON.parse` of the file as it is. */
export const bareParse: JsonHabits = { skipsMark: false, needsUtf8: false };

/** Pi and npm. */
export const piParse: JsonHabits = { skipsMark: true, needsUtf8: false };

export interface JsonSource extends JsonText {
  text: string;
  /** Why a program with these habits gets no value from the file. `code` is for text that is not JSON. */
  refusal(habits: JsonHabits, code: Code): Finding | undefined;
}

export function jsonSource({ text = "", fault }: Source): JsonSource {
  const json = readJsonText(text);
  const refusal = ({ skipsMark, needsUtf8 }: JsonHabits, code: Code): Finding | undefined => {
    if (fault && (json.error || needsUtf8)) return fault;
    if (text.trim() === "")
      return { code, ...wholeFile, cause: "The file is empty, which is not valid JSON." };
    if (json.error) {
      const { problem, ...span } = json.error;
      const hint = "Write strict JSON: straight double quotes, no comments and no trailing commas.";
      return { code, ...span, cause: `The file is not valid JSON: ${problem}.`, hint };
    }
    if (skipsMark || !text.startsWith("\ufeff")) return undefined;
    const cause = "The file starts with an invisible byte order mark (BOM).";
    return { code: "byte-order-mark", ...wholeFile, cause, hint: "Save it as UTF-8 without a BOM." };
  };
  return { ...json, text, refusal };
}

/** What a host does with Latin-1 in JSON that it can parse all the same. */
export const garbles = "read each such letter as U+FFFD";
