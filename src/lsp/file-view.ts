import type { CodeLens, CompletionItem, Hover, Position } from "vscode-languageserver";
import type { Diagnostic } from "../../spec/generated/check-report.ts";

/** What the server knows of one version of an open file. */
export interface FileView {
  diagnostics: Diagnostic[];
  complete(position: Position): CompletionItem[] | Promise<CompletionItem[]>;
  hover(position: Position): Hover | null | Promise<Hover | null>;
  lenses?(): CodeLens[];
  /** The text with every safe repair applied. */
  repaired?(): string | undefined;
}
