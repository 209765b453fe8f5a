import { join, resolve } from "node:path";
import { discoveryChannel } from "../../spec/profiles/role-packs/protocol.ts";
import type { Finding } from "../diagnostics/finding.ts";
import type { JsonText } from "../diagnostics/json-source.ts";
import { toDiagnostics } from "../diagnostics/to-diagnostics.ts";
import { UsageError } from "../errors.ts";
import { isFolder, isPresent, pathBelow, shownPath } from "../files/paths.ts";
import { noRolesFinding, type Pack, readPack, rolePathsFor } from "../packs/find-pack.ts";
import { manifestFindings } from "../packs/manifest-findings.ts";
import { stringsAt } from "../packs/manifest-keys.ts";
import { packHosts } from "../packs/pack-hosts.ts";
import { publishedFiles } from "../packs/published-files.ts";
import { readManifest } from "../packs/read-manifest.ts";
import { listed } from "../phrases.ts";
import { type Reader, readerOf } from "../roles/dialects/reader.ts";
import { walkAsHost, walkMarkdown } from "../roles/walk.ts";
import type { FileResult, Run } from "./kind.ts";
import { checkRoleFiles } from "./role-files.ts";

/** The manifest, what npm would publish, and the roles. */
export async function checkPack(folder: string, run: Run): Promise<FileResult[]> {
  const path = join(folder, "package.json");
  if (!isPresent(path)) throw new UsageError(`${folder} is not a pack: it has no package.json.`);
  const pack = readPack(folder);
  const selection = run.selection ?? packHosts(pack);
  const roleFiles = pack.rolePaths.flatMap((root) => (isFolder(root) ? walkMarkdown(root) : [root]));
  const roles = await checkRoleFiles(roleFiles, { ...run, selection }, new Set(), pack);
  if (run.settings.isIgnored(path)) return roles;

  const readers = selection.hosts.map(readerOf);
  const { json, faults } = readManifest(folder, readers);
  const findings = faults.length > 0 ? faults : await packFindings(pack, json, readers, run);
  const file = shownPath(path, run.cwd);
  return [{ file, selection, diagnostics: toDiagnostics(findings, file, json.text) }, ...roles];
}

async function packFindings(pack: Pack, json: JsonText, readers: Reader[], run: Run): Promise<Finding[]> {
  const findings = manifestFindings(pack, json, readers);
  // What follows would only echo a manifest that points nowhere.
  if (findings.some(({ code }) => code === "manifest-invalid" || code === "manifest-path-missing"))
    return findings;
  const filesOf = (reader: Reader): string[] =>
    rolePathsFor(pack, reader).flatMap((root) => (isFolder(root) ? walkAsHost(root, reader.scan) : [root]));
  const idle = readers.flatMap((reader): Finding[] => {
    const finding = { ...noRolesFinding(reader), ...json.spanAt(["pi"]) };
    if (filesOf(reader).length === 0) return [finding];
    if (reader.packs?.manifestKeys || pack.listeners.length > 0) return [];
    // The channel's name may be built at run time, or come from a dependency.
    const hasExtension =
      stringsAt(pack.manifest, "pi.extensions").length > 0 || isPresent(join(pack.folder, "extensions"));
    const cause = `No extension of the pack ${hasExtension ? "appears to listen" : "listens"} on ${discoveryChannel}.`;
    return [
      {
        ...finding,
        cause,
        severity: hasExtension ? "warning" : "error",
        hint: 'Register the roles from an extension; "rolecall test pack" runs it.',
      },
    ];
  });
  const needed = readers.flatMap(filesOf).filter((file) => !run.settings.isIgnored(file));
  return [...findings, ...idle, ...(await unpublished(pack, needed, json))];
}

async function unpublished(
  { folder, manifest, listeners }: Pack,
  roleFiles: string[],
  json: JsonText,
): Promise<Finding[]> {
  if (manifest.private === true) return [];
  const declared = (key: string): string[] =>
    stringsAt(manifest, key)
      .map((path) => resolve(folder, path))
      .filter(isPresent);
  const needed = new Set([
    ...roleFiles,
    ...listeners,
    ...declared("pi.extensions").filter((path) => !isFolder(path)),
    ...declared("pi.skills").flatMap((path) =>
      isFolder(path) ? walkMarkdown(path).filter((file) => file.endsWith("SKILL.md")) : [path],
    ),
  ]);
  const published = await publishedFiles(folder, manifest);
  const missing = [...needed]
    .filter((file) => !published.has(file))
    .map((file) => pathBelow(folder, file) ?? file);
  if (missing.length === 0) return [];
  const cause = `npm would not publish ${listed(missing)}, so the installed pack will lack ${missing.length > 1 ? "them" : "it"}.`;
  return [
    {
      code: "file-not-published",
      ...json.spanAt(["files"]),
      cause,
      hint: 'Add the path to "files", or take it out of .npmignore. npm never publishes links.',
    },
  ];
}
