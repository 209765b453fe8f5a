import { TextDocument } from "vscode-languageserver-textdocument";

/** Counted from 1. */
export interface Position {
  line: number;
  column: number;
}

/** Finds the position of each offset in this text. */
export function locator(text: string): (offset: number) => Position {
  const document = TextDocument.create("", "", 0, text);
  return (offset) => {
    const { line, character } = document.positionAt(offset);
    return { line: line + 1, column: character + 1 };
  };
}
