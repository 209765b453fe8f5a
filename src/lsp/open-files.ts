import { fileURLToPath } from "node:url";
import type { CodeLens, CompletionItem, Hover, Position } from "vscode-languageserver";
import type { TextDocument } from "vscode-languageserver-textdocument";
import type { Diagnostic } from "../../spec/generated/check-report.ts";
import { wholeFile } from "../base/diagnostics/finding.ts";
import { withSeverities } from "../base/diagnostics/project-settings.ts";
import { readSource } from "../base/diagnostics/source.ts";
import { toDiagnostics } from "../base/diagnostics/to-diagnostics.ts";
import { withCapitalDrive } from "../base/files/paths.ts";
import type { Kind, Run } from "../static/check/kind.ts";
import { roleView } from "./role/role-view.ts";
import type { FolderFacts, Workspace } from "./workspace.ts";

/** What the server knows of one version of an open file. */
export interface FileView {
  /** What `check` takes the file for, where a host reads it from disk. */
  kind?: Kind;
  diagnostics: Diagnostic[];
  complete(position: Position): CompletionItem[] | Promise<CompletionItem[]>;
  hover(position: Position): Hover | null | Promise<Hover | null>;
  /** What an empty file may start from. */
  template?: string;
  lenses?(): CodeLens[];
  /** The text with every safe repair applied. */
  repaired?(): string | undefined;
}

/** Undefined for what is not a file, such as an untitled buffer or a version in a diff. */
export function pathOf(uri: string): string | undefined {
  try {
    return withCapitalDrive(fileURLToPath(uri));
  } catch {
    return undefined;
  }
}

/** Undefined for a file about which rolecall has nothing to say. */
export async function viewOf(document: TextDocument, workspace: Workspace): Promise<FileView | undefined> {
  const path = pathOf(document.uri);
  if (path === undefined || !/\.(md|markdown|json)$/i.test(path)) return undefined;
  const facts = await workspace.factsOf(path);
  if (facts.run.settings.isIgnored(path)) return undefined;
  const view = /\.json$/i.test(path)
    ? await (await import("./json-view.ts")).jsonView(document, path, facts)
    : roleView(document, path, facts, workspace.names);
  if (!view) return undefined;
  const saved = view.kind ? await savedFormDiagnostics(path, document.getText(), view.kind, facts.run) : [];
  return { ...view, diagnostics: [...settingsDiagnostics(path, facts), ...saved, ...view.diagnostics] };
}

function settingsDiagnostics(path: string, { settingsProblem }: FolderFacts): Diagnostic[] {
  if (settingsProblem === undefined) return [];
  const cause = `The project's settings are not in force. ${settingsProblem}`;
  return toDiagnostics([{ code: "settings-invalid", ...wholeFile, cause }], path, "");
}

const codes = ["file-encoding", "byte-order-mark"];

/** An editor decodes a file and hides its byte order mark, and saves it the same way. Only the disk shows either. */
async function savedFormDiagnostics(
  path: string,
  shown: string,
  kind: Kind,
  run: Run,
): Promise<Diagnostic[]> {
  const { text, fault } = readSource(path);
  const isHidden =
    fault?.code === "file-encoding" || (text?.startsWith("\ufeff") && !shown.startsWith("\ufeff"));
  if (!isHidden) return [];
  const found = (await kind.check([path], run)).flatMap(({ diagnostics }) => diagnostics);
  // Their places and repairs are those of the bytes, and not of the editor's text.
  return withSeverities(found, run.settings)
    .filter(({ code }) => codes.includes(code))
    .map(({ severity, code, message, hint, file }) => ({
      severity,
      code,
      message,
      hint,
      file,
      line: 1,
      column: 1,
    }));
}
