import { findNodeAtLocation, type JSONPath, type Node, type ParseError, parseTree } from "jsonc-parser";
import { type SyntaxFault, syntaxFault } from "../../formats/json-syntax.ts";
import { type Span, wholeFile } from "../finding.ts";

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
