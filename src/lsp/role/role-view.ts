import { basename, dirname, sep } from "node:path";
import { CompletionItemKind } from "vscode-languageserver";
import type { TextDocument } from "vscode-languageserver-textdocument";
import { learnCommand, settingsFileName, usualRoleFolders } from "../../../spec/check-constants.ts";
import { allHosts } from "../../base/descriptions/named-host.ts";
import type { Finding } from "../../base/diagnostics/finding.ts";
import { withSeverities } from "../../base/diagnostics/project-settings.ts";
import { sourceOfText } from "../../base/diagnostics/source.ts";
import { toDiagnostics } from "../../base/diagnostics/to-diagnostics.ts";
import { pathBelow, shownPath } from "../../base/files/paths.ts";
import { isSamePath } from "../../base/files/spelling.ts";
import { roleKind } from "../../static/check/kinds/role.ts";
import { searchingHosts } from "../../static/check/role-files.ts";
import { roleContext } from "../../static/check/role-folder.ts";
import { rolePathsFor } from "../../static/packs/find-pack.ts";
import type { Analysis } from "../../static/roles/analyse.ts";
import { checkRole, looksLikeRole, repairSource } from "../../static/roles/check-role.ts";
import { clashesAmong, namesOnHosts, placeClash } from "../../static/roles/clashes.ts";
import type { RoleContext } from "../../static/roles/file-on-host.ts";
import { roleFolderAbove } from "../../static/roles/locations.ts";
import { roleTemplate } from "../../static/roles/template.ts";
import type { FileView } from "../open-files.ts";
import type { FolderFacts } from "../workspace.ts";
import { completeRole } from "./complete.ts";
import { hoverOnRole, toolLenses } from "./describe.ts";
import type { NameIndex } from "./name-index.ts";

/** Undefined for Markdown that is not a role. */
export function roleView(
  document: TextDocument,
  path: string,
  facts: FolderFacts,
  names: NameIndex,
): FileView | undefined {
  const { run, roleFolder } = facts;
  const text = document.getText();
  if (!mayBeRole(path, text, facts)) return undefined;
  const source = sourceOfText(text);
  const { readers, findings } = searchingHosts(path, source, false, roleFolder, run);
  if (readers.length === 0 && findings.length === 0) return undefined;
  const context = { ...roleContext(path, roleFolder, run), readers };
  const analysis = checkRole(source, context);
  // A README that every host passes over.
  const isDocument = ({ code, severity }: Finding): boolean =>
    code === "frontmatter-missing" && severity === "info";
  if (analysis.findings.length > 0 && analysis.findings.every(isDocument)) return undefined;

  const all = [...findings, ...analysis.findings, ...clashesOf(path, analysis, context, facts, names)];
  const reason = context.isHostUnknown
    ? `unknown; run "${learnCommand}", or name it under "hosts" in ${settingsFileName}`
    : roleFolder.selection.reason;
  const role = { document, analysis, context, reason };
  const template = text.trim() === "" ? templateFor(context) : undefined;
  return {
    kind: roleKind,
    template,
    diagnostics: withSeverities(toDiagnostics(all, path, analysis.text), run.settings),
    complete: (position) =>
      template
        ? [{ label: "New role", kind: CompletionItemKind.Snippet, insertText: template }]
        : completeRole(document, position, context),
    hover: (position) => hoverOnRole(role, position),
    lenses: () => toolLenses(role),
    repaired: () => repairSource(source, context),
  };
}

/** Of several hosts, that of one which all of them accept. */
function templateFor(context: RoleContext): string | undefined {
  const templates = context.readers.map((reader) => roleTemplate(reader, context.stem));
  return templates.find((text) => checkRole({ text }, context).findings.length === 0) ?? templates[0];
}

function clashesOf(
  path: string,
  analysis: Analysis,
  context: RoleContext,
  { run, roleFolder: { pack, roots } }: FolderFacts,
  names: NameIndex,
): Finding[] {
  const { isInPack, isHostUnknown } = context;
  return namesOnHosts(analysis, context).flatMap(([reader, name]) => {
    const root = roots.get(reader);
    const searched = pack ? rolePathsFor(pack, reader) : [root ?? dirname(path)];
    const namedFile = (file: string) => ({
      path: file,
      file: shownPath(file, run.cwd),
      name,
      reader,
      isInPack,
      isHostUnknown,
    });
    const rivals = [...new Set(names.filesNamed(name, searched, reader, isInPack))].filter(
      (file) =>
        !isSamePath(file, path) &&
        !run.settings.isIgnored(file) &&
        (pack || root || dirname(file) === dirname(path)),
    );
    return clashesAmong([namedFile(path), ...rivals.map(namedFile)])
      .filter(([loser]) => loser.path === path)
      .map(([, clash]) => placeClash(clash, analysis.outline));
  });
}

/** An editor opens all kinds of Markdown unasked, so outside a role folder it takes more evidence than `check` does. */
function mayBeRole(path: string, text: string, { run, roleFolder }: FolderFacts): boolean {
  const folder = dirname(path);
  if (
    roleFolder.pack ||
    [...roleFolder.roots.values()].some(Boolean) ||
    [...allHosts(), ...run.settings.hosts].some((host) => roleFolderAbove(folder, host, run))
  )
    return true;
  // Such as .claude/agents and .github/prompts.
  const isOfOtherProgram = (pathBelow(dirname(dirname(run.cwd)), folder) ?? folder)
    .split(/[\\/]/)
    .some((step) => step.startsWith("."));
  if (isOfOtherProgram || basename(path) === "SKILL.md" || !looksLikeRole({ text })) return false;
  const [block = ""] = text.split(/[\r\n]---/, 1);
  const has = (key: string): boolean => new RegExp(`^${key}:`, "m").test(block);
  return usualRoleFolders.some((name) => folder.endsWith(sep + name))
    ? !has("title") && (has("tools") || (has("name") && has("description")))
    : ["name", "description", "tools"].every(has);
}
