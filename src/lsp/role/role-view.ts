import { dirname } from "node:path";
import type { TextDocument } from "vscode-languageserver-textdocument";
import { clashesAmong } from "../../check/claims.ts";
import { roleKind } from "../../check/kinds/role.ts";
import { searchingHosts } from "../../check/role-files.ts";
import type { Finding } from "../../diagnostics/finding.ts";
import { withSeverities } from "../../diagnostics/project-settings.ts";
import { sourceOfText } from "../../diagnostics/source.ts";
import { toDiagnostics } from "../../diagnostics/to-diagnostics.ts";
import { shownPath } from "../../files/paths.ts";
import { isSamePath } from "../../files/spelling.ts";
import { rolePathsFor } from "../../packs/find-pack.ts";
import type { Analysis } from "../../roles/analyse.ts";
import { checkRole, repairSource, stemOf } from "../../roles/check-role.ts";
import { placeClash } from "../../roles/clashes.ts";
import type { RoleContext } from "../../roles/subject.ts";
import type { FileView } from "../file-view.ts";
import type { FolderFacts } from "../workspace.ts";
import { completeRole } from "./complete.ts";
import { hoverOnRole, toolLenses } from "./describe.ts";
import { mayBeRole } from "./is-role.ts";
import type { NameIndex } from "./name-index.ts";

/** Undefined for Markdown that is not a role. */
export function roleView(
  document: TextDocument,
  path: string,
  facts: FolderFacts,
  names: NameIndex,
): FileView | undefined {
  const { run, surroundings } = facts;
  const text = document.getText();
  if (!mayBeRole(path, text, facts)) return undefined;
  const source = sourceOfText(text);
  const { readers, findings } = searchingHosts(path, source, false, surroundings, run);
  if (readers.length === 0 && findings.length === 0) return undefined;
  const isInPack = surroundings.pack !== undefined;
  const context: RoleContext = { readers, stem: stemOf(path), isInPack, settings: run.settings };
  const analysis = checkRole(source, context);
  // A README that every host passes over.
  const isDocument = ({ code, severity }: Finding): boolean =>
    code === "frontmatter-missing" && severity === "info";
  if (analysis.findings.length > 0 && analysis.findings.every(isDocument)) return undefined;

  const all = [...findings, ...analysis.findings, ...clashesOf(path, analysis, context, facts, names)];
  const role = { document, analysis, context, reason: surroundings.selection.reason };
  return {
    kind: roleKind,
    diagnostics: withSeverities(toDiagnostics(all, path, analysis.text), run.settings),
    complete: (position) => completeRole(document, position, context),
    hover: (position) => hoverOnRole(role, position),
    lenses: () => toolLenses(role),
    repaired: () => repairSource(source, context),
  };
}

function clashesOf(
  path: string,
  { readings, outline }: Analysis,
  { readers, isInPack }: RoleContext,
  { run, surroundings: { pack, roots } }: FolderFacts,
  names: NameIndex,
): Finding[] {
  return readers.flatMap((reader) => {
    const reading = readings.get(reader.id);
    if (reading?.refusals.length !== 0) return [];
    const { name } = reading;
    const root = roots.get(reader);
    const searched = pack ? rolePathsFor(pack, reader) : [root ?? dirname(path)];
    const claimOf = (file: string) => ({
      path: file,
      file: shownPath(file, run.cwd),
      name,
      reader,
      isInPack,
    });
    const rivals = [...new Set(names.filesNamed(name, searched, reader, isInPack))].filter(
      (file) =>
        !isSamePath(file, path) &&
        !run.settings.isIgnored(file) &&
        (pack || root || dirname(file) === dirname(path)),
    );
    return clashesAmong([claimOf(path), ...rivals.map(claimOf)])
      .filter(([loser]) => loser.path === path)
      .map(([, clash]) => placeClash(clash, outline));
  });
}
