import type { CodeLens, CompletionItem, Hover, Position } from "vscode-languageserver";
import type { Diagnostic } from "../../spec/generated/check-report.ts";
import type { Kind } from "../check/kind.ts";

/** What the server knows of one version of an open file. */
export interface FileView {
  /** What `check` takes the file for, where a host reads it from disk. */
  kind?: Kind;
  diagnostics: Diagnostic[];
  complete(position: Position): CompletionItem[] | Promise<CompletionItem[]>;
  hover(position: Position): Hover | null | Promise<Hover | null>;
  lenses?(): CodeLens[];
  /** The text with every safe repair applied. */
  repaired?(): string | undefined;
}
