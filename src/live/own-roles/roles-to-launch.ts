// Which roles to launch, and what each was meant to get.
import { join, sep } from "node:path";
import type { CatalogRole } from "../../../spec/generated/roles-report.ts";
import type { Host } from "../../base/descriptions/resolve-host.ts";
import { disk, readSource } from "../../base/diagnostics/source.ts";
import { isFolder, type Places, pathBelow } from "../../base/files/paths.ts";
import { Surroundings } from "../../base/installed/surroundings.ts";
import type { JsonObject } from "../../base/json.ts";
import { layeredCatalog } from "../../static/catalog/list-roles.ts";
import { isRoleFile } from "../../static/packs/role-files.ts";
import { stemOf } from "../../static/roles/check-role.ts";
import { withinLimits } from "../../static/roles/dialects/yaml.ts";
import { saysOff } from "../../static/roles/limits.ts";
import { splitLocation } from "../../static/roles/locations.ts";
import { type MeantRole, meantModel, meantRole, meantValues } from "../../static/roles/meant-role.ts";
import { outlineOf } from "../../static/roles/outline.ts";
import { walkMarkdown } from "../../static/roles/walk.ts";
import { toolsKeyOf } from "../host/role-text.ts";
import { redacted } from "../set-up/secrets.ts";
import type { FoundHost } from "./find-host.ts";

export interface RoleToLaunch extends MeantRole {
  path: string | null;
  aliases: string[];
  /** A line of its prompt, by which its child is told from that of a host's fallback role. */
  mark?: string;
  /** The host would start another program or machine, for which the scripted model cannot stand in. */
  runsElsewhere?: boolean;
  /** Its author has turned it off. */
  isOff?: boolean;
  /** False for a role that the host ships and the user has not changed. */
  isOwn: boolean;
  /** Neither a file nor the host's description says what it was meant to get. */
  isUnknown?: boolean;
}

/** Also returns the folders from which the roles come. */
export async function rolesToLaunch(
  { host, isDescribed }: FoundHost,
  places: Places,
): Promise<{ roles: RoleToLaunch[]; folders: string[] }> {
  if (!isDescribed) {
    const folders = host.locations
      .map(({ path }) => splitLocation(path))
      .map(({ base, tail }) => join(places[base], tail));
    return { folders, roles: lastOfEachName(roleFilesIn(folders).map((file) => ofFile(file, host))) };
  }
  const { report, layers } = await layeredCatalog(disk, host, places, []);
  const { roles, folders, diagnostics } = report;
  const surroundings = new Surroundings(places);
  const listed = roles.map((role) =>
    ofRole(
      role,
      (host.settingsKeys && surroundings.overrideOf(role.name)) || {},
      host.refuses?.runnerProfile === true,
    ),
  );
  const errors = diagnostics.filter(({ severity }) => severity === "error");
  const faulty = errors.map(({ file }) => file).filter((file) => file.endsWith(".md"));
  // Where one file stops the whole listing, no role is in it.
  const all = roles.length === 0 && errors.length > 0 ? roleFilesIn(folders) : [];
  const dropped = [...new Set([...faulty, ...all])].filter((file) =>
    listed.every(({ path }) => path !== file),
  );
  const strength = ({ path }: RoleToLaunch): number =>
    layers.findLastIndex((roots) => roots.some((root) => path && pathBelow(root, path) !== undefined));
  // A dropped file takes the place of a weaker role of its name, since its author expects it to.
  const expected = dropped
    .map((file) => ofFile(file))
    .filter((role) => listed.every((other) => other.name !== role.name || strength(other) < strength(role)))
    .sort((left, right) => strength(left) - strength(right));
  return { folders, roles: lastOfEachName([...listed, ...expected]) };
}

export function roleFilesIn(folders: string[]): string[] {
  return folders
    .filter(isFolder)
    .flatMap((folder) =>
      walkMarkdown(folder)
        .filter((file) => !/skills[\\/]/.test(file.slice(folder.length)))
        // Of two files with one name, that in a subfolder is the one put aside.
        .sort((left, right) => right.split(sep).length - left.split(sep).length),
    )
    .filter(isRoleFile);
}

const lastOfEachName = (roles: RoleToLaunch[]): RoleToLaunch[] => [
  ...new Map(roles.map((role) => [role.name, role])).values(),
];

export function withoutFile(name: string): RoleToLaunch {
  return { ...meantRole("", undefined, name), path: null, aliases: [], isOwn: false, isUnknown: true };
}

/** A setting replaces what the file gives. */
function ofRole(role: CatalogRole, override: JsonObject, hasRunners: boolean): RoleToLaunch {
  const { name, path, source, tools, deniedTools, model, thinking, aliases = [], setBy = {} } = role;
  const written = path ? ofFile(path) : withoutFile(name);
  const limits = written.limits.filter(({ kind, entry }) =>
    kind === "allow" ? !setBy.tools : !setBy.deniedTools?.key.endsWith(`.${entry?.key}`),
  );
  if (tools && (setBy.tools || !path)) limits.push({ kind: "allow", names: tools });
  if (deniedTools && setBy.deniedTools) limits.push({ kind: "deny", names: deniedTools });
  const effective = meantModel(model ? [model] : [], thinking ? [thinking] : []);
  return {
    ...written,
    name,
    aliases: [...aliases, ...written.aliases],
    limits,
    ...((setBy.model || !path) && { models: effective.models }),
    ...((setBy.thinking || !path || (setBy.model && effective.thinking.length > 0)) && {
      thinking: effective.thinking,
    }),
    ...("skills" in override && { skills: [override.skills || []].flat().map(String) }),
    ...("systemPrompt" in override && { lines: [] }),
    mark: undefined,
    runsElsewhere: written.runsElsewhere ?? (hasRunners && tools === null && !setBy.tools),
    isOwn: source !== "builtin" || Object.values(setBy).some(({ key }) => key.includes("agentOverrides")),
    isUnknown: false,
  };
}

export function ofFile(path: string, host?: Host): RoleToLaunch {
  const { text = "", decoded = text } = readSource(path);
  const outline = withinLimits(() => outlineOf(decoded));
  const meant = meantRole(decoded, outline, stemOf(path), host?.write && toolsKeyOf(host.write));
  // The copy of a user's role lacks what looks like a secret.
  const copied = redacted(decoded);
  const lines = meant.lines.filter((line) => copied.includes(line));
  return {
    ...meant,
    lines,
    path,
    aliases: meantValues(outline, /^alias(es)?$/).flatMap((value) => value.match(/\w[\w.-]*/g) ?? []),
    mark: lines.toSorted((left, right) => right.length - left.length)[0],
    runsElsewhere:
      meantValues(outline, /^(machine|launcher|cli)$/).length > 0 ||
      meantValues(outline, /^runner$/).some((runner) => runner.includes("external")),
    isOff: outline?.entries.some((entry) => saysOff(entry, outline)),
    isOwn: true,
  };
}
