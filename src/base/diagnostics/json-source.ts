import { findNodeAtLocation, type JSONPath, type Node, type ParseError, parseTree } from "jsonc-parser";
import type { Code } from "../../../spec/diagnostics/index.ts";
import { type SyntaxFault, syntaxFault } from "../formats/json-syntax.ts";
import { type Finding, type Span, wholeFile } from "./finding.ts";
import type { Source } from "./source.ts";

/** Strict JSON with the place of each value. */
export interface JsonText {
  /** The first syntax error. */
  error?: SyntaxFault;
  /** The value at this path, or its key where it is a container; else the nearest that exists above it. */
  spanAt(path: JSONPath): Span;
}

export function readJsonText(text: string): JsonText {
  const errors: ParseError[] = [];
  let root: Node | undefined;
  try {
    // Not every reader minds a byte order mark. A space keeps the offsets.
    root = parseTree(text.replace(/^\ufeff/, " "), errors, { disallowComments: true });
  } catch {
    return { error: { ...wholeFile, problem: "it is nested too deeply" }, spanAt: () => wholeFile };
  }
  const spanAt = (path: JSONPath): Span => {
    const node = root && findNodeAtLocation(root, path);
    if (path.length === 0) return root ? { start: root.offset, end: root.offset + 1 } : wholeFile;
    if (!node) return spanAt(path.slice(0, -1));
    const { offset, length } =
      (node.children && node.parent?.type === "property" && node.parent.children?.[0]) || node;
    return { start: offset, end: offset + length };
  };
  const [first] = errors;
  return { spanAt, error: first && syntaxFault(text, first) };
}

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
