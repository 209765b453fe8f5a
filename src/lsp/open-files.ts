import { fileURLToPath } from "node:url";
import type { TextDocument } from "vscode-languageserver-textdocument";
import type { Diagnostic } from "../../spec/generated/check-report.ts";
import { wholeFile } from "../diagnostics/finding.ts";
import { toDiagnostics } from "../diagnostics/to-diagnostics.ts";
import { withCapitalDrive } from "../files/paths.ts";
import type { FileView } from "./file-view.ts";
import { roleView } from "./role/role-view.ts";
import { savedFormDiagnostics } from "./saved-form.ts";
import type { FolderFacts, Workspace } from "./workspace.ts";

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
