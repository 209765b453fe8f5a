import { basename, dirname, join } from "node:path";
import type { Diagnostic } from "../../../../spec/generated/check-report.ts";
import type { Host } from "../../../base/descriptions/resolve-host.ts";
import { toDiagnostics } from "../../../base/diagnostics/to-diagnostics.ts";
import { isFolder, isPresent, type Places, pathBelow, shownPath } from "../../../base/files/paths.ts";
import { installedHosts } from "../../../base/installed/installed-hosts.ts";
import { piSettingsFiles, piSettingsIn } from "../../../base/installed/pi-settings.ts";
import { agentFolderIn, isAgentFolder, setUpOf } from "../../../base/installed/set-up.ts";
import { parseSavedObject } from "../../../base/json.ts";
import type { FileResult, Kind, Run } from "../kind.ts";

/** Pi's own settings.json: its syntax, and the section that a host reads. */
export const piSettingsKind: Kind = {
  takes: (path, isFolderPath, run) =>
    isFolderPath
      ? isSettingsFolder(path, run) ||
        [".pi", ".agents"].some((name) => isFolder(join(path, name))) ||
        agentFolderIn(path) !== undefined
      : path === piSettingsIn(dirname(path)) && isSettingsFolder(dirname(path), run),
  async check(paths, run) {
    const results: FileResult[] = [];
    for (const path of paths) results.push(...(await checkSettings(path, run)));
    return results;
  },
};

function isSettingsFolder(folder: string, { agentDir }: Run): boolean {
  return folder === agentDir || basename(folder) === ".pi" || isAgentFolder(folder);
}

/** The set-up of a project, an agent folder, or a folder that holds a copy of one. */
export function setUpAt(folder: string, run: Run): Places {
  const copy = agentFolderIn(folder);
  return setUpOf(copy && isPresent(piSettingsIn(copy)) ? copy : folder, run);
}

/** The host in use that has a section in these settings. */
export function hostWithSection(setUp: Places, run: Run): Host | undefined {
  const texts = piSettingsFiles(setUp).map((file) => run.files.read(file).text ?? "");
  const hosts = run.selection?.hosts ?? installedHosts(setUp).map(({ host }) => host);
  return hosts.find(({ settingsKeys }) =>
    settingsKeys?.some((key) => texts.some((text) => text.includes(`"${key}"`))),
  );
}

async function checkSettings(path: string, run: Run): Promise<FileResult[]> {
  const isNamed = !isFolder(path);
  const setUp = setUpAt(isNamed ? dirname(path) : path, run);
  const host = hostWithSection(setUp, run);
  const ofHost = host && isFolder(setUp.cwd) ? await hostDiagnostics(host, setUp, run) : [];
  const results: FileResult[] = [];
  for (const file of (isNamed ? [path] : piSettingsFiles(setUp)).filter(
    (each) => !run.settings.isIgnored(each),
  )) {
    const isInside = pathBelow(path, file) !== undefined;
    // Of the user's own file, a project's check reports only what stops the project's roles.
    const found = ofHost.filter(
      (each) =>
        each.file === file &&
        !/^(role-hidden|packs-not-read)$/.test(each.code) &&
        (isInside || each.severity === "error"),
    );
    const diagnostics = found.length > 0 || !isInside ? found : await syntaxDiagnostics(file, run);
    const shown = shownPath(file, run.cwd);
    if (isNamed || diagnostics.length > 0 || (host && isInside && run.files.has(file)))
      results.push({
        file: shown,
        selection: {
          hosts: host ? [host] : [],
          reason: run.selection ? run.selection.reason : "inferred: Pi's settings install it",
        },
        diagnostics: diagnostics.map((each) => ({ ...each, file: shown })),
      });
  }
  return results;
}

/** An override means something only beside the roles, so this builds the whole catalog. */
async function hostDiagnostics(
  host: Host,
  { cwd, home, agentDir }: Places,
  { files }: Run,
): Promise<Diagnostic[]> {
  const { catalogReport } = await import("../../catalog/list-roles.ts");
  return (await catalogReport(files, host, { cwd, home, agentDir }, [])).diagnostics;
}

async function syntaxDiagnostics(file: string, { files }: Run): Promise<Diagnostic[]> {
  const source = files.has(file) ? files.read(file) : { text: "{}" };
  if (source.text === "" || parseSavedObject(source.text ?? "")) return [];
  const { jsonSource, piParse } = await import("../../../base/diagnostics/json-source.ts");
  const refusal = jsonSource(source).refusal(piParse, "config-invalid");
  const cause = `${refusal?.cause} Pi then starts without any of these settings.`;
  return refusal ? toDiagnostics([{ ...refusal, cause }], file, source.text ?? "") : [];
}
