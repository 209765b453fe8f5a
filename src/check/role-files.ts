import { dirname, join } from "node:path";
import type { Finding } from "../diagnostics/finding.ts";
import { readSource, type Source } from "../diagnostics/source.ts";
import { toDiagnostics } from "../diagnostics/to-diagnostics.ts";
import { shownPath } from "../files/paths.ts";
import { groupBy } from "../group-by.ts";
import type { Pack } from "../packs/find-pack.ts";
import { checkRole, looksLikeRole, repairSource, stemOf } from "../roles/check-role.ts";
import { notSearched } from "../roles/clashes.ts";
import type { Reader } from "../roles/dialects/reader.ts";
import type { RoleContext } from "../roles/subject.ts";
import { isOtherFormat, whyNotSearched } from "../roles/walk.ts";
import { addClashes, type Claim } from "./claims.ts";
import type { FileResult, Run } from "./kind.ts";
import { nameScope, type Surroundings, surroundingsOf } from "./role-folder.ts";

/** Files that are not in `named` were met on a walk, and are left out where they are evidently no roles. */
export async function checkRoleFiles(
  paths: string[],
  run: Run,
  named: Set<string>,
  pack?: Pack,
): Promise<FileResult[]> {
  const results: FileResult[] = [];
  const claims: Claim[] = [];
  for (const [folder, files] of groupBy(new Set(paths), dirname)) {
    const surroundings = await surroundingsOf(folder, run, pack);
    for (const path of files.filter((file) => !run.settings.isIgnored(file))) {
      const result = await checkFile(path, named.has(path), surroundings, run, claims);
      if (result) results.push(result);
    }
  }
  addClashes(claims);
  return results;
}

async function checkFile(
  path: string,
  isNamed: boolean,
  surroundings: Surroundings,
  run: Run,
  claims: Claim[],
): Promise<FileResult | undefined> {
  const { selection, pack } = surroundings;
  const result: FileResult = { file: shownPath(path, run.cwd), selection, diagnostics: [] };
  let source = readSource(path);
  const { readers, findings } = searchingHosts(path, source, isNamed, surroundings, run);
  if (readers.length === 0 && findings.length === 0) return undefined;
  const context: RoleContext = {
    readers,
    stem: stemOf(path),
    isInPack: pack !== undefined,
    settings: run.settings,
  };

  const repaired = run.repairs && readers.length > 0 ? repairSource(source, context) : undefined;
  if (repaired !== undefined) {
    const { saveRepair } = await import("./save-repair.ts");
    const { change, failure } = saveRepair(path, result.file, source, repaired, run.repairs === "write");
    result.change = change;
    if (failure) findings.push(failure);
    if (change.written) source = { text: repaired };
  }

  const analysis = checkRole(source, context);
  result.diagnostics = toDiagnostics([...findings, ...analysis.findings], result.file, analysis.text);
  for (const reader of readers) {
    const reading = analysis.readings.get(reader.id);
    const scope = nameScope(path, reader, surroundings);
    if (reading?.refusals.length === 0)
      claims.push({
        path,
        file: result.file,
        result,
        reader,
        name: reading.name,
        scope,
        isInPack: context.isInPack,
      });
  }
  return result;
}

/** The hosts that open this file, and a finding for each that does not. */
export function searchingHosts(
  path: string,
  source: Source,
  isNamed: boolean,
  { readers, roots }: Surroundings,
  run: Run,
): { readers: Reader[]; findings: Finding[] } {
  const findings: Finding[] = [];
  // What cannot be read may be a folder, so only its place counts and not its name.
  const asRole =
    source.fault?.code === "file-unreadable" && !path.endsWith(".md") ? join(path, "role.md") : path;
  const searching = readers.filter((reader) => {
    const root = roots.get(reader);
    const cause = isNamed && run.isKindForced ? undefined : whyNotSearched(asRole, root, reader.scan);
    const isMeantAsRole = (): boolean =>
      isNamed || (!(root && isOtherFormat(path, root, reader.scan)) && looksLikeRole(source));
    if (cause && isMeantAsRole()) findings.push(notSearched(cause, reader));
    return !cause;
  });
  return { readers: searching, findings };
}
