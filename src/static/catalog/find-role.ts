import { join, resolve } from "node:path";
import type { Diagnostic, RolesReport } from "../../../spec/generated/roles-report.ts";
import { namedHost } from "../../base/descriptions/named-host.ts";
import { countBySeverity, type Finding } from "../../base/diagnostics/finding.ts";
import { readSource } from "../../base/diagnostics/source.ts";
import { toDiagnostics } from "../../base/diagnostics/to-diagnostics.ts";
import { type Places, pathBelow, resolvePlaces, selfAndAncestors } from "../../base/files/paths.ts";
import {
  projectSettingsFile,
  type SettingsPackage,
  settingsPackages,
} from "../../base/installed/pi-settings.ts";
import { inProject } from "../../base/installed/set-up.ts";
import { quoted } from "../../base/phrases.ts";
import { didYouMean } from "../../base/suggest.ts";
import { copiesFor, findPack, markdownIn, type Pack, rolePathsFor } from "../packs/find-pack.ts";
import { looksLikeRole } from "../roles/check-role.ts";
import { notSearched } from "../roles/checks/file-not-searched.ts";
import { type Reader, readerOf } from "../roles/dialects/reader.ts";
import { type ListRolesOptions, listRoles } from "./list-roles.ts";
import { filesNearby, isMeantAs, strayFinding, whereToPut } from "./stray-roles.ts";

export interface FoundRole {
  /** Only what concerns the role. */
  report: RolesReport;
  /** Says so where the host does not list it. */
  absence?: string;
}

interface PackedRole {
  installed: SettingsPackage;
  file: string;
  isOffered: boolean;
}

/** Follows one role into the catalog, and if it is not there, looks for its file where the host does not. */
export async function findRole(asked: string, options: ListRolesOptions): Promise<FoundRole> {
  const reader = readerOf(namedHost(options.host));
  const places = resolvePlaces(options);
  const packed = options.packs?.length ? [] : inInstalledPacks(asked, reader, inProject(places));
  const offering = packed.filter(({ isOffered }) => isOffered).map(({ installed }) => installed.folder);
  const packs = [...(options.packs ?? []), ...offering].map((folder) => resolve(folder));
  const whole = await listRoles({ ...options, packs });

  const aliased = whole.roles.filter(({ aliases }) => aliases?.includes(asked));
  // A role's own name comes first, and an alias that two roles share launches neither.
  const isAlias = aliased.length === 1 && whole.roles.every((role) => role.name !== asked);
  const name = (isAlias && aliased[0]?.name) || asked;
  const isListed = whole.roles.some((role) => role.name === name);
  const roles = whole.roles.filter((role) => role.name === name || (role.path && isMeantAs(name, role.path)));
  // Another file's error may have stopped the whole listing, and a manifest's may have hidden a pack.
  const mayExplain = ({ severity, file }: Diagnostic): boolean =>
    !isListed && severity === "error" && (whole.roles.length === 0 || file.endsWith(".json"));
  const isSetting = ({ code, file, message }: Diagnostic): boolean =>
    code === "role-hidden" &&
    file.endsWith(".json") &&
    (message.includes(quoted(name)) || (!isListed && message.includes("built-in") && isBuiltIn));
  const isBuiltIn = reader.host.builtinRoles?.some((role) => role.name === name) ?? false;
  const diagnostics = whole.diagnostics.filter(
    (each) => isMeantAs(name, each.file) || mayExplain(each) || isSetting(each),
  );
  const absence = `${whole.host.id} lists no role ${quoted(name)}.`;
  const reportWith = (all: Diagnostic[]): RolesReport => ({
    ...whole,
    roles,
    diagnostics: all,
    summary: countBySeverity(all),
  });
  if (isListed) return { report: reportWith(diagnostics) };

  const explained = new Set([...diagnostics.map(({ file }) => file), ...roles.map(({ path }) => path)]);
  const searched = whole.folders.filter((folder) =>
    packs.every((pack) => pathBelow(pack, folder) === undefined),
  );
  const strays = filesNearby(places)
    .filter((file) => !explained.has(file) && isMeantAs(name, file) && looksLikeRole(readSource(file)))
    .filter((file) => packed.every((each) => each.file !== file))
    .map((file) => ({ file, finding: strayFinding(file, searched, reader, places) }));
  const unoffered = packed
    .filter(({ isOffered }) => !isOffered)
    .map(({ file, installed }) => ({
      file,
      finding: unofferedFinding(installed, reader, whereToPut(file, searched, reader, places)),
    }));
  const all = [
    ...diagnostics,
    ...[...unoffered, ...strays, ...(packed.length > 0 ? [] : inOuterProjects(name, reader, places))].flatMap(
      ({ file, finding }) => (finding ? toDiagnostics([finding], file, "") : []),
    ),
  ];
  const noFile =
    all.length + roles.length === 0
      ? " No file of that name is in its folders, nearby or in an installed pack."
      : "";
  const suggestion = didYouMean(
    name,
    whole.roles.map((role) => role.name),
  );
  return { report: reportWith(all), absence: absence + noFile + suggestion };
}

function inInstalledPacks(name: string, reader: Reader, places: Places): PackedRole[] {
  return settingsPackages(places).flatMap((installed) => {
    const pack = findPack(installed.folder);
    if (!pack) return [];
    return markdownIn(pack)
      .filter((file) => isMeantAs(name, file))
      .map((file) => ({ installed, file, isOffered: !isFiltered(installed) && offers(pack, file, reader) }));
  });
}

/** Pi and the hosts take the nearest project, so a `.pi` folder hides the packs of any above it. */
function inOuterProjects(name: string, reader: Reader, places: Places): { file: string; finding: Finding }[] {
  const { cwd } = inProject(places);
  const outer = selfAndAncestors(cwd)
    .slice(1)
    .filter((folder) => folder !== places.home);
  return outer.flatMap((project) =>
    inInstalledPacks(name, reader, { ...places, cwd: project })
      .filter(({ installed }) => installed.settingsFile === projectSettingsFile(project))
      .map(({ file, installed: { source, settingsFile } }) => {
        const cause = `${settingsFile} installs the pack ${quoted(source)}, and ${join(cwd, ".pi")} makes a project of its own that hides it.`;
        return {
          file,
          finding: {
            ...notSearched(cause, reader),
            hint: `Start Pi in ${project}, or install the pack in ${cwd} too.`,
          },
        };
      }),
  );
}

const isFiltered = ({ filter = {} }: SettingsPackage): boolean => Object.keys(filter).length > 1;

function offers(pack: Pack, file: string, reader: Reader): boolean {
  const isAsked =
    reader.packs?.manifestKeys !== undefined || pack.listeners.length > 0 || copiesFor(pack, reader);
  return isAsked && rolePathsFor(pack, reader).some((root) => pathBelow(root, file) !== undefined);
}

function unofferedFinding(installed: SettingsPackage, reader: Reader, hint: string | undefined): Finding {
  const { source, folder, settingsFile } = installed;
  if (isFiltered(installed)) {
    return {
      ...notSearched(
        `${settingsFile} filters the package ${quoted(source)}, so its roles may be off.`,
        reader,
      ),
      code: "packs-not-read",
      effect: undefined,
      hint: `If they are on, run this again with --pack ${folder}.`,
    };
  }
  const cause = `The package ${quoted(source)} does not appear to offer its roles in the way that this host asks for them.`;
  return { ...notSearched(cause, reader), hint };
}
