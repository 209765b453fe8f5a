import { basename, dirname, join, resolve } from "node:path";
import { globSync } from "tinyglobby";
import type { HostSelection } from "../../../base/descriptions/named-host.ts";
import type { Finding } from "../../../base/diagnostics/finding.ts";
import { toDiagnostics } from "../../../base/diagnostics/to-diagnostics.ts";
import { UsageError } from "../../../base/errors.ts";
import { isFolder, isPresent, pathBelow, peekJson, shownPath } from "../../../base/files/paths.ts";
import { declared, resourcesOf } from "../../../base/installed/pi-resources.ts";
import { findPack, markdownIn, type Pack, readPack } from "../../packs/find-pack.ts";
import { packHosts } from "../../packs/pack-hosts.ts";
import { readManifest } from "../../packs/read-manifest.ts";
import { shippedBy } from "../../packs/shipped.ts";
import { shownCallFindings } from "../../packs/shown-calls.ts";
import { readerOf } from "../../roles/dialects/reader.ts";
import { walkMarkdown } from "../../roles/walk.ts";
import type { FileResult, Kind, Run } from "../kind.ts";
import { checkRoleFiles } from "../role-files.ts";

export const packKind: Kind = {
  takes: (path, isFolder) => (isFolder ? findPack(path) !== undefined : basename(path) === "package.json"),
  async check(paths, run) {
    const results: FileResult[][] = [];
    const earlier: Pack[] = [];
    for (const folder of new Set(
      paths.map((path) => (basename(path) === "package.json" ? dirname(path) : path)),
    )) {
      if (!isPresent(join(folder, "package.json")))
        throw new UsageError(`${folder} is not a pack: it has no package.json.`);
      const pack = readPack(folder);
      results.push(await checkPack(pack, earlier, run));
      earlier.push(pack);
    }
    return results.flat();
  },
};

/** The manifest, what npm would publish, and the roles. */
async function checkPack(pack: Pack, earlier: Pack[], run: Run): Promise<FileResult[]> {
  const { folder } = pack;
  const path = join(folder, "package.json");
  const selection = run.selection ?? packHosts(pack);
  const roleFiles = markdownIn(pack);
  const ofRoles = await checkRoleFiles(roleFiles, { ...run, selection }, new Set(), pack);
  const roles = selection.isAssumed ? ofRoles : withShownCalls(ofRoles, pack, selection, run);
  if (run.settings.isIgnored(path)) return roles;

  const readers = selection.hosts.map(readerOf);
  const { json, faults } = readManifest(folder, readers);
  const { runPackChecks } = await import("../../packs/checks/index.ts");
  const found =
    faults.length > 0
      ? faults
      : await runPackChecks({ pack, earlier, json, readers, settings: run.settings });
  // It may be no pack at all, and what only a host minds would be a guess.
  const isCertain = ({ host, code }: Finding): boolean => host === undefined && code !== "manifest-invalid";
  const findings = selection.isAssumed && peekJson(path) ? found.filter(isCertain) : found;
  const file = shownPath(path, run.cwd);
  return [
    {
      file,
      selection: selection.isAssumed ? { hosts: [] } : selection,
      diagnostics: toDiagnostics(findings, file, json.text),
    },
    ...roles,
  ];
}

/** Adds what is wrong with the calls that the pack's roles, skills and prompts show. */
function withShownCalls(results: FileResult[], pack: Pack, selection: HostSelection, run: Run): FileResult[] {
  const { folder } = pack;
  const skills = resourcesOf("skills", { folder }).map(({ path }) =>
    basename(path) === "SKILL.md" && dirname(path) !== folder ? dirname(path) : path,
  );
  const prompts = (declared("prompts", folder) ?? ["prompts"]).flatMap((entry) =>
    entry.includes("*")
      ? globSync(entry, { cwd: folder, absolute: true }).map((path) => resolve(path))
      : resolve(folder, entry),
  );
  const texts = [...skills, ...prompts]
    .filter((path) => pathBelow(folder, path))
    .flatMap((path) => (isFolder(path) ? walkMarkdown(path) : path));
  const all = new Map(results.map((result) => [result.file, result]));
  for (const path of new Set(
    [...markdownIn(pack), ...texts].filter((each) => !run.settings.isIgnored(each)),
  )) {
    const [file, { text = "" }] = [shownPath(path, run.cwd), run.files.read(path)];
    const found = toDiagnostics(
      shownCallFindings(text, selection.hosts.map(readerOf), shippedBy(pack)),
      file,
      text,
    );
    const result = all.get(file) ?? { file, selection, diagnostics: [] };
    if (found.length > 0) all.set(file, { ...result, diagnostics: [...result.diagnostics, ...found] });
  }
  return [...all.values()];
}
