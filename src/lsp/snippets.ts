import { type CompletionItem, InsertTextFormat } from "vscode-languageserver";

/** The JSON service always writes snippets, whose `$1` an editor without them would insert. */
export function withoutSnippet(item: CompletionItem): CompletionItem {
  if (item.insertTextFormat !== InsertTextFormat.Snippet) return item;
  const plain = (snippet: string): string =>
    snippet.replace(/\\(.)|\$\d+|\$\{\d+:([^}]*)\}/g, (_match, escaped, preset) => escaped ?? preset ?? "");
  return {
    ...item,
    insertTextFormat: InsertTextFormat.PlainText,
    insertText: item.insertText && plain(item.insertText),
    textEdit: item.textEdit && { ...item.textEdit, newText: plain(item.textEdit.newText) },
  };
}
