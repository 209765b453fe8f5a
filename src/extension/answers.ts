// What the extension has to say, from the judge of `check` and `roles`.
import { sep } from "node:path";
import picocolors from "picocolors";
import { learnCommand } from "../../spec/check-constants.ts";
import type { Diagnostic, RolesReport } from "../../spec/generated/roles-report.ts";
import { allHosts, hostId } from "../base/descriptions/named-host.ts";
import type { Host } from "../base/descriptions/resolve-host.ts";
import { disk } from "../base/diagnostics/source.ts";
import { type Places, resolvePlaces, shownPath } from "../base/files/paths.ts";
import { putScratchFile } from "../base/files/write-file.ts";
import { installedHosts, setUpFaults } from "../base/installed/installed-hosts.ts";
import { inProject } from "../base/installed/set-up.ts";
import { Surroundings } from "../base/installed/surroundings.ts";
import { listed } from "../base/phrases.ts";
import { printable, printableLines } from "../base/printable.ts";
import { checkText } from "../report/check-text.ts";
import { diagnosticText, plural } from "../report/diagnostics-text.ts";
import { rolesText } from "../report/roles-text.ts";
import { catalogReport } from "../static/catalog/list-roles.ts";
import { ownHost } from "../static/catalog/users-host.ts";
import { check } from "../static/check/check.ts";
import { stemOf } from "../static/roles/check-role.ts";
import { roleFoldersIn } from "../static/roles/locations.ts";
import { walkMarkdown } from "../static/roles/walk.ts";
import { hostGuide } from "./host-guide.ts";
import { skillHead } from "./skill-file.ts";
import { checkWritten } from "./written-file.ts";

export interface Whereabouts {
  cwd: string;
  /** Undefined where Pi's word is not about the project, and what the user has saved decides. */
  isTrusted?: boolean;
}

export interface Answer {
  text?: string;
  /** One line for the user. */
  notice?: { kind: "roles" | "unknown-host" | "fault"; text: string };
}

export const questions = { greeting, written, roles, fillSkill };

export interface Questions {
  greeting(where: Whereabouts, input: undefined): Promise<Answer>;
  roles(where: Whereabouts, input: undefined): Promise<Answer>;
  written(where: Whereabouts, path: string): Promise<Answer>;
  fillSkill(where: Whereabouts, path: string): Promise<Answer>;
}

const plain = picocolors.createColors(false);
const mostFindings = 8;
const mostRepairLength = 4000;

const unknownHost: Answer["notice"] = {
  kind: "unknown-host",
  text: `Your subagent host is unknown, so a role's lost limit would not show. "${learnCommand}" learns it.`,
};

/** Without the project, where Pi does not trust it. */
function trustedPlaces({ cwd, isTrusted }: Whereabouts): Places {
  const places = resolvePlaces({ cwd });
  return isTrusted === false ? { ...places, cwd: places.agentDir } : places;
}

async function hostsIn(places: Places): Promise<Host[]> {
  const own = await ownHost(undefined, places);
  const installed = own ? [own] : installedHosts(inProject(places)).filter(({ isOnDisk }) => isOnDisk);
  return installed.map(({ host }) => host).filter(({ locations }) => locations.length > 0);
}

async function catalogsIn(places: Places): Promise<RolesReport[]> {
  return Promise.all((await hostsIn(places)).map((host) => catalogReport(disk, host, places, [])));
}

/** Those in which most hosts look, where they hold something. */
function usualFolders(places: Places): string[] {
  return [inProject(places).cwd, places.agentDir]
    .flatMap((folder) => roleFoldersIn(folder, allHosts(), places))
    .filter((folder) => walkMarkdown(folder).length > 0);
}

async function greeting(where: Whereabouts): Promise<Answer> {
  const places = trustedPlaces(where);
  const catalogs = await catalogsIn(places);
  if (catalogs.length === 0) return usualFolders(places).length > 0 ? withoutHost(places) : {};
  const text = [...new Set(catalogs.flatMap((catalog) => troubles(catalog, where.cwd)))].join(" ");
  return text ? { notice: { kind: "roles", text: printable(`${text} /rolecall says why.`) } } : {};
}

function withoutHost(places: Places): Answer {
  const [fault] = setUpFaults(inProject(places));
  if (fault) return { notice: { kind: "fault", text: printable(fault) } };
  return new Surroundings(inProject(places)).extensions().length > 0 ? { notice: unknownHost } : {};
}

function troubles({ roles, diagnostics }: RolesReport, cwd: string): string[] {
  const hidden = diagnostics.filter(({ code }) => code === "role-hidden").map(({ file }) => file);
  const isIdle = (file: string): boolean => file.endsWith(".md") && hidden.includes(file);
  const errors = diagnostics.filter(({ severity, file }) => severity === "error" && !isIdle(file));
  const read = new Set(roles.flatMap((role) => [role, ...role.overrides].map(({ path }) => path)));
  const isLoss = ({ code }: Diagnostic): boolean => ["tools-limit-ignored", "duplicate-key"].includes(code);
  const lost = roles.filter(({ path }) => errors.some((each) => each.file === path && isLoss(each)));
  const refused = [...new Set(errors.map(({ file }) => file))].filter((file) => !read.has(file));
  const sentence = (label: string, names: string[]): string[] =>
    names.length > 0 ? [`${label}: ${listed(names)}.`] : [];
  const isRole = (file: string): boolean => file.endsWith(".md");
  return [
    ...sentence(
      "These roles have lost a limit on their tools",
      lost.map(({ name }) => name),
    ),
    ...sentence("Your host refuses these roles", refused.filter(isRole).map(stemOf)),
    ...sentence(
      "These files have an error",
      refused.filter((file) => !isRole(file)).map((file) => shownPath(file, cwd)),
    ),
  ];
}

async function roles(where: Whereabouts): Promise<Answer> {
  const places = trustedPlaces(where);
  const reports = (await catalogsIn(places)).map((catalog) =>
    rolesText({ ...catalog, diagnostics: catalog.diagnostics.map(withoutFix) }, plain),
  );
  const paths = reports.length === 0 ? usualFolders(places) : [];
  if (paths.length > 0) reports.push(checkText(await check({ ...places, paths, allowEmpty: true }), plain));
  if (reports.length === 0)
    reports.push(
      `Pi loads no host that rolecall knows, and no role was found. "${learnCommand}" learns any host.`,
    );
  if (where.isTrusted === false) reports.push("Pi does not trust this project, so it was left out.");
  const text = reports.join("\n\n");
  return { text: where.cwd.length > 1 ? text.replaceAll(where.cwd + sep, "") : text };
}

/** Inside Pi, no `--fix` is at hand. */
function withoutFix(diagnostic: Diagnostic): Diagnostic {
  return { ...diagnostic, fix: undefined };
}

async function written(where: Whereabouts, path: string): Promise<Answer> {
  const result = await checkWritten(path, where.cwd);
  if (!result) return {};
  const { file, selection, diagnostics, change } = result;
  const { notice } = selection.isAssumed ? withoutHost(trustedPlaces(where)) : {};
  if (diagnostics.length === 0) return { notice };
  const hosts = selection.isAssumed ? "" : selection.hosts.map(hostId).join(" and ");
  const rest = diagnostics.length - mostFindings;
  const lines = [
    printable(
      `rolecall: ${file} is saved, and has ${plural(diagnostics.length, "fault")}${hosts && ` on ${hosts}`}.`,
    ),
    "",
    ...diagnostics.slice(0, mostFindings).map((each) => diagnosticText(withoutFix(each), plain)),
    ...(rest > 0 ? [`${rest} more will show once these are mended.`] : []),
    ...(change && change.diff.length <= mostRepairLength
      ? ["This repair is safe. It has not been made:", ...printableLines(change.diff)]
      : []),
  ];
  return { notice, text: `\n${lines.join("\n").trimEnd()}` };
}

async function fillSkill(where: Whereabouts, path: string): Promise<Answer> {
  // What was true of an earlier host must not stay if this fails.
  putScratchFile(path, skillHead);
  const places = resolvePlaces(where);
  const guides = (await hostsIn(trustedPlaces(where))).map((host) => hostGuide(host, inProject(places)));
  const none = `rolecall does not know the installed host. Follow a role that already works on it, and ask the user to run "/${learnCommand}".\n`;
  putScratchFile(path, [skillHead, ...(guides.length > 0 ? guides : [none])].join("\n"));
  return {};
}
