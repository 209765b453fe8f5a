import { basename, dirname, join, resolve } from "node:path";
import { kindNames } from "../../../spec/check-constants.ts";
import type { CheckReport, Diagnostic } from "../../../spec/generated/check-report.ts";
import { countBySeverity, wholeFile } from "../../base/diagnostics/finding.ts";
import { jsonSource } from "../../base/diagnostics/json-source.ts";
import { withSeverities } from "../../base/diagnostics/project-settings.ts";
import { disk, type Files } from "../../base/diagnostics/source.ts";
import { toDiagnostics } from "../../base/diagnostics/to-diagnostics.ts";
import { UsageError } from "../../base/errors.ts";
import { isFolder, pathBelow, resolveTyped, shownPath } from "../../base/files/paths.ts";
import { groupBy } from "../../base/group-by.ts";
import { knownHosts } from "../../base/installed/learnt-hosts.ts";
import { inProject } from "../../base/installed/set-up.ts";
import { parseSavedObject } from "../../base/json.ts";
import { shellLine } from "../../base/phrases.ts";
import { roleFoldersIn } from "../roles/locations.ts";
import type { Baseline } from "./baseline.ts";
import { buildReport } from "./build-report.ts";
import { type CommonOptions, type FileResult, type Kind, newRun, type Run } from "./kind.ts";
import { kinds } from "./kinds/index.ts";
import { currentProject, expandArgument, kindsFor } from "./targets.ts";

export interface CheckOptions extends CommonOptions {
  /** Files, folders, globs and packs, relative to `cwd`. Default: the package or project that `cwd` is in. */
  paths?: string[];
  /** Default: each path's name and content decide. */
  kind?: string;
  /** Applies every safe repair, and reports what is left. */
  fix?: boolean;
  /** Reports the repairs and writes nothing, even with `fix`. */
  diff?: boolean;
  /** A file of known errors and warnings, which the report then leaves out. */
  baseline?: string;
  /** Writes what was found to that file first. */
  updateBaseline?: boolean;
  /** With it, nothing is written to that file while a host is unknown. */
  strict?: boolean;
  /** A folder with nothing to check is then no wrong usage. */
  allowEmpty?: boolean;
}

/** Checks files as their hosts will read them. It runs none of their code. Wrong usage throws a `UsageError`. */
export function check(options: CheckOptions = {}): Promise<CheckReport> {
  return checkIn(disk, options);
}

export async function checkIn(files: Files, options: CheckOptions): Promise<CheckReport> {
  if (![options.paths ?? [], options.hosts ?? []].every(Array.isArray))
    throw new UsageError('"paths" and "hosts" must be lists.');
  const repairs = options.diff ? "preview" : options.fix ? "write" : undefined;
  const run: Run = { ...(await newRun(options)), files, isKindForced: options.kind !== undefined, repairs };
  const baseline = await baselineOf(options, run);
  const candidates = kindsNamed(options.kind);
  // Every argument is resolved before any file is repaired.
  const expanded = options.paths?.length
    ? options.paths.map((path) => expandArgument(path, run))
    : [[currentProject(run)]];
  const offers = [...new Set(expanded.flat())].flatMap((path) =>
    kindsFor(path, candidates, run).map((kind) => ({ kind, path })),
  );

  const results: FileResult[][] = [];
  for (const [kind, taken] of groupBy(offers, (offer) => offer.kind)) {
    results.push(
      await kind.check(
        taken.map(({ path }) => path),
        run,
      ),
    );
  }
  const checked = await withSkippedGates(withoutRepeats(results.flat()), expanded.flat(), run);
  const isWholeProject =
    !options.paths?.length && !run.isKindForced && !offers.some(({ kind }) => kind === kinds.pack);
  const leftOut = isWholeProject ? await usersRoles(checked, run) : [];
  if (!options.allowEmpty) for (const paths of expanded) assertSomethingChecked(paths, checked, run, leftOut);
  return buildReport(checked, run, baseline, leftOut);
}

/** Any package may have a gate, and not only a pack. */
async function withSkippedGates(checked: FileResult[], paths: string[], run: Run): Promise<FileResult[]> {
  const all = new Map(checked.map((result) => [result.file, result]));
  const manifests = paths.map((path) =>
    isFolder(path) && !run.isKindForced ? join(path, "package.json") : path,
  );
  for (const path of new Set(manifests.filter((each) => basename(each) === "package.json"))) {
    const source = run.files.has(path) && !run.settings.isIgnored(path) ? run.files.read(path) : undefined;
    if (!source?.text?.includes("rolecall")) continue;
    const { skippedGate } = await import("../packs/skipped-gate.ts");
    const [file, json] = [shownPath(path, run.cwd), jsonSource(source)];
    const findings = skippedGate(dirname(path), parseSavedObject(source.text) ?? {}, json, run.home);
    const result = all.get(file) ?? { file, selection: { hosts: [] }, diagnostics: [] };
    const diagnostics = [...result.diagnostics, ...toDiagnostics(findings, file, source.text)];
    if (findings.length > 0) all.set(file, { ...result, diagnostics });
  }
  return [...all.values()];
}

/** The user's own roles run in the project too. They are none of its files, so they are neither repaired nor counted. */
async function usersRoles(checked: FileResult[], run: Run): Promise<Diagnostic[]> {
  const folders = roleFoldersIn(run.agentDir, knownHosts(inProject(run)), run);
  const results = await kinds.role.check(folders, { ...run, repairs: undefined });
  const others = results.filter(({ file }) => checked.every((each) => each.file !== file));
  if (others.length === 0) return [];
  const { errors } = countBySeverity(
    withSeverities(
      others.flatMap(({ diagnostics }) => diagnostics),
      run.settings,
    ),
  );
  const cause = `Your own roles in ${run.agentDir} also run here, and were left out. Files: ${others.length}; errors in them: ${errors}.`;
  const hint = `Run: rolecall ${shellLine(["check", run.agentDir])}`;
  return toDiagnostics(
    [{ code: "not-checked", ...wholeFile, cause, hint }],
    shownPath(run.agentDir, run.cwd),
    "",
  );
}

async function baselineOf(
  { baseline, updateBaseline, strict }: CheckOptions,
  { cwd, home }: Run,
): Promise<Baseline | undefined> {
  if (baseline !== undefined)
    return (await import("./baseline.ts")).openBaseline(
      resolveTyped(cwd, baseline, home),
      cwd,
      updateBaseline,
      strict,
    );
  if (updateBaseline) throw new UsageError("--update-baseline needs --baseline FILE.");
  return undefined;
}

function kindsNamed(name: string | undefined): Kind[] {
  const chosen = kindNames.filter((each) => name === undefined || each === name).map((each) => kinds[each]);
  if (chosen.length > 0) return chosen;
  throw new UsageError(`"${name}" is not a kind. The kinds are: ${kindNames.join(", ")}.`);
}

/** A file can be reached twice, alone and through its pack. */
function withoutRepeats(results: FileResult[]): FileResult[] {
  return [...groupBy(results, ({ file }) => file).values()].map((repeats) => ({
    ...repeats.reduce((fullest, result) =>
      result.diagnostics.length > fullest.diagnostics.length ? result : fullest,
    ),
    change: repeats.find(({ change }) => change)?.change,
  }));
}

/** A folder without roles must not pass for a clean one. */
function assertSomethingChecked(
  paths: string[],
  checked: FileResult[],
  run: Run,
  [leftOut]: Diagnostic[],
): void {
  const [path] = paths;
  if (path === undefined || paths.some((each) => !isFolder(each) || run.settings.isIgnored(each))) return;
  const isBelow = ({ file }: FileResult): boolean =>
    paths.some((folder) => pathBelow(folder, resolve(run.cwd, file)) !== undefined);
  if (!checked.some(isBelow))
    throw new UsageError(
      `There is nothing to check in ${path}. ${leftOut ? `${leftOut.message} ${leftOut.hint}` : "Name a role file, a folder of roles or a pack."}`,
    );
}
