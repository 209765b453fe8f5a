import { dirname, join } from "node:path";
import type { Finding } from "../../base/diagnostics/finding.ts";
import type { Files, Source } from "../../base/diagnostics/source.ts";
import { toDiagnostics } from "../../base/diagnostics/to-diagnostics.ts";
import { shownPath } from "../../base/files/paths.ts";
import { groupBy } from "../../base/group-by.ts";
import type { Pack } from "../packs/find-pack.ts";
import type { Analysis } from "../roles/analyse.ts";
import { checkRole, looksLikeRole, repairSource } from "../roles/check-role.ts";
import { notSearched, whyNotSearched } from "../roles/checks/file-not-searched.ts";
import { clashesAmong, type NamedFile, namesOnHosts, placeClash } from "../roles/clashes.ts";
import { givenTools } from "../roles/dialects/read-role.ts";
import type { Reader } from "../roles/dialects/reader.ts";
import { outlineOf } from "../roles/outline.ts";
import { isLostLimit } from "../roles/repair.ts";
import { isOtherFormat } from "../roles/walk.ts";
import { heldBackOn } from "../roles/widening.ts";
import type { FileResult, Run } from "./kind.ts";
import { nameScope, type RoleFolder, roleContext, roleFolderAt } from "./role-folder.ts";

/** Only this outlives a file's text, so memory stays small. */
interface NamedResult extends NamedFile {
  result: FileResult;
  /** The pack or role folder within which names must differ. */
  scope: string;
}

/** Files that are not in `named` were met on a walk, and are left out where they are evidently no roles. */
export async function checkRoleFiles(
  paths: string[],
  run: Run,
  named: Set<string>,
  pack?: Pack,
): Promise<FileResult[]> {
  const results: FileResult[] = [];
  const taken: NamedResult[] = [];
  for (const [path, files] of groupBy(new Set(paths), dirname)) {
    const roleFolder = roleFolderAt(path, run, pack);
    for (const file of files.filter((each) => !run.settings.isIgnored(each))) {
      const result = await checkFile(file, named.has(file), roleFolder, run, taken);
      if (result) results.push(result);
    }
  }
  addClashes(taken, run.files);
  return results;
}

async function checkFile(
  path: string,
  isNamed: boolean,
  roleFolder: RoleFolder,
  run: Run,
  taken: NamedResult[],
): Promise<FileResult | undefined> {
  const { selection } = roleFolder;
  const result: FileResult = { file: shownPath(path, run.cwd), selection, diagnostics: [] };
  let source = run.files.read(path);
  const { readers, findings } = searchingHosts(path, source, isNamed, roleFolder, run);
  if (readers.length === 0 && findings.length === 0) return undefined;
  const context = { ...roleContext(path, roleFolder, run), readers };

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
  if (analysis.findings.some(isLostLimit)) result.leaked = leakedTools(analysis, readers);
  const { isInPack, isHostUnknown } = context;
  for (const [reader, name] of namesOnHosts(analysis, context)) {
    const scope = nameScope(path, reader, roleFolder);
    taken.push({ path, file: result.file, result, reader, name, scope, isInPack, isHostUnknown });
  }
  return result;
}

function leakedTools({ outline, readings }: Analysis, readers: Reader[]): string[] {
  const leaked = readers.flatMap((reader) => {
    const reading = readings.get(reader.id);
    return outline && reading ? heldBackOn(outline, givenTools(reading, reader), reader) : [];
  });
  return [...new Set(leaked.flatMap(({ tools }) => tools))].sort();
}

/** The hosts that open this file, and a finding for each that does not. */
export function searchingHosts(
  path: string,
  source: Source,
  isNamed: boolean,
  { readers, roots, selection }: RoleFolder,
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
  if (!selection.isAssumed) return { readers: searching, findings };
  const located = readers.filter((reader) => roots.get(reader) !== undefined);
  if (searching.some((reader) => located.length === 0 || located.includes(reader)))
    return { readers, findings: [] };
  const isCommon = findings.length === readers.length;
  return {
    readers: [],
    findings: isCommon ? findings.map((each) => ({ ...each, severity: "warning" })) : [],
  };
}

/** Adds to each result what is wrong between the files. */
function addClashes(named: NamedResult[], files: Files): void {
  const clashes = [
    ...groupBy(named, ({ reader, scope, name }) => `${reader.id}\0${scope}\0${name}`).values(),
  ].flatMap((rivals) => clashesAmong(rivals));
  for (const found of groupBy(clashes, ([{ path }]) => path).values()) {
    const [[{ path, file, result }]] = found;
    const { text = "" } = files.read(path);
    const outline = outlineOf(text);
    result.diagnostics.push(
      ...toDiagnostics(
        found.map(([, clash]) => placeClash(clash, outline)),
        file,
        text,
      ),
    );
  }
}
