import {
  type CodeAction,
  CodeActionKind,
  type CodeActionParams,
  DiagnosticSeverity,
  type Diagnostic as EditorDiagnostic,
  type Position,
} from "vscode-languageserver";
import type { TextDocument } from "vscode-languageserver-textdocument";
import type { Diagnostic } from "../../spec/generated/check-report.ts";
import { printable } from "../base/printable.ts";
import { applyEdit } from "../static/roles/rewrite.ts";
import type { FileView } from "./open-files.ts";
import { editTo } from "./positions.ts";

export const fixAllKind = `${CodeActionKind.SourceFixAll}.rolecall`;

const severities = {
  error: DiagnosticSeverity.Error,
  warning: DiagnosticSeverity.Warning,
  info: DiagnosticSeverity.Information,
};

export function forEditor(diagnostic: Diagnostic, document: TextDocument): EditorDiagnostic {
  const { severity, code, message, hint, line, column, endLine, endColumn } = diagnostic;
  // Reports do not count a byte order mark; an editor that sends one does.
  const mark = document.getText().startsWith("\ufeff") ? 1 : 0;
  const at = (row: number, place: number): Position => ({
    line: row - 1,
    character: place - 1 + (row === 1 ? mark : 0),
  });
  const start = at(line, column);
  // A fault without an extent gets the rest of its line, or it could not be seen.
  const [rest = ""] = document.getText({ start, end: { line, character: 0 } }).split(/[\r\n]/, 1);
  return {
    range: { start, end: at(endLine ?? line, endColumn ?? column + rest.length) },
    severity: severities[severity],
    code,
    source: "rolecall",
    message: hint ? `${message}\n${hint}` : message,
  };
}

export function codeActions(
  view: FileView,
  document: TextDocument,
  { range, context: { only } }: CodeActionParams,
): CodeAction[] {
  const isWanted = (kind: string): boolean => only?.some((each) => `${kind}.`.startsWith(`${each}.`)) ?? true;
  const editFor = (text: string): CodeAction["edit"] => ({
    changes: { [document.uri]: [editTo(text, document)] },
  });
  const fixable = view.diagnostics.filter(({ fix }) => fix);
  const actions: CodeAction[] = fixable
    .filter(({ line, endLine = line }) => line - 1 <= range.end.line && endLine - 1 >= range.start.line)
    .filter(() => isWanted(CodeActionKind.QuickFix))
    .map((diagnostic) => ({
      title: printable(diagnostic.hint?.replace(/\s*\n\s*/g, " ") ?? `Repair ${diagnostic.code}`),
      kind: CodeActionKind.QuickFix,
      isPreferred: true,
      diagnostics: [forEditor(diagnostic, document)],
      edit: editFor((diagnostic.fix ?? []).reduceRight(applyEdit, document.getText())),
    }));
  if (view.template && isWanted(CodeActionKind.QuickFix))
    actions.push({ title: "Start a new role", kind: CodeActionKind.QuickFix, edit: editFor(view.template) });
  const repaired = fixable.length > 0 && isWanted(fixAllKind) ? view.repaired?.() : undefined;
  if (repaired !== undefined)
    actions.push({ title: "Apply every safe rolecall repair", kind: fixAllKind, edit: editFor(repaired) });
  return actions;
}
