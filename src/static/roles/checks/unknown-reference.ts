import { resolve } from "node:path";
import type { Finding, Unplaced } from "../../../base/diagnostics/finding.ts";
import { isPresent, resolveTyped } from "../../../base/files/paths.ts";
import { skillsAt } from "../../../base/installed/skills.ts";
import { Surroundings } from "../../../base/installed/surroundings.ts";
import { quoted } from "../../../base/phrases.ts";
import { didYouMean } from "../../../base/suggest.ts";
import { splitNames } from "../dialects/lists.ts";
import { habitsOf, type Reader } from "../dialects/reader.ts";
import { hostValue, type KeyOnHost, type Shipped } from "../file-on-host.ts";
import { valueSpan } from "../outline.ts";
import { nameSpan } from "../tool-names.ts";
import { notInstalled } from "./not-checked.ts";
import { unknownModel } from "./unknown-model.ts";

const mostNames = 100;

/** A model, skill, extension or role that the set-up, or the role's own pack, does not have. */
export function unknownReference(onHost: KeyOnHost): Finding[] {
  const { entry, reader, reading, outline, context } = onHost;
  const { key } = entry;
  // Another program runs such a role, with models and skills of its own.
  if (/external/.test(String(hostValue("runner", onHost)))) return [];
  const value = hostValue(key, onHost);
  if (key === "model" && typeof value === "string" && context.surroundings) {
    const finding = unknownModel(value, reading.name, reader, context.surroundings);
    return finding ? [{ ...finding, key, ...valueSpan(entry) }] : [];
  }

  const { skillKeys = [], extensionPathKeys = [], rolesKey } = habitsOf(reader);
  const check = skillKeys.includes(key)
    ? skillCheck(onHost)
    : extensionPathKeys.includes(key)
      ? (name: string) => missingExtension(name, onHost)
      : key === rolesKey
        ? (name: string) => context.shipped && missingRole(name, reader, context.shipped)
        : undefined;
  if (!check) return [];
  return (splitNames(value, reader) ?? []).slice(0, mostNames).flatMap((name) => {
    const finding = !/^(true|false|none|all|\*)$/.test(name) && check(name);
    return finding ? [{ ...finding, key, ...nameSpan(name, entry, outline.text) }] : [];
  });
}

function skillCheck(onHost: KeyOnHost): (skill: string) => Unplaced | undefined {
  const { reader, reading, context } = onHost;
  const { folder = "", surroundings, shipped } = context;
  const paths = splitNames(hostValue("skillPath", onHost), reader) ?? [];
  const source = surroundings ?? shipped;
  const [key, value] = habitsOf(reader).parentsPromptBy ?? [];
  const own = [
    ...paths.flatMap((path) => skillsAt(resolve(folder, path))),
    ...(source && key && hostValue(key, onHost) === value ? source.skills("as-pi").names : []),
  ];
  return (skill) => missingSkill(skill, reading.name, reader, source, own);
}

export function missingSkill(
  skill: string,
  role: string,
  reader: Reader,
  source: Surroundings | Shipped | undefined,
  own: string[] = [],
): Unplaced | undefined {
  const { findsSkills, fatalSkills = [], needsPlainSkillNames } = habitsOf(reader);
  const code = "unknown-skill";
  if (fatalSkills !== "any" && fatalSkills.includes(skill))
    return {
      code,
      severity: "error",
      cause: `The host gives its own skill ${quoted(skill)} to no child.`,
      effect: `fail to run ${quoted(role)}`,
      hint: "Remove it.",
    };
  if (needsPlainSkillNames && !/^(?=.{1,64}$)[a-z\d]+(-[a-z\d]+)*$/.test(skill))
    return {
      code,
      cause: `${quoted(skill)} is no name for a skill, which has only lower-case letters, digits and single dashes.`,
      effect: `refuse to launch ${quoted(role)}, in its later releases`,
    };
  if (!findsSkills || !source || own.includes(skill)) return undefined;
  const { names, isWhole } = source.skills(findsSkills);
  const isOfHost = findsSkills !== "fixed-folders" && reader.host.registers?.skills?.includes(skill);
  if (isOfHost || names.includes(skill)) return undefined;
  const isPack = !(source instanceof Surroundings);
  const cause =
    "The names of skills were not checked, as Pi's settings list a package or a folder that is not there.";
  if (!isWhole) return isPack ? undefined : (notInstalled(source) ?? { code: "not-checked", cause });

  const outcome =
    fatalSkills === "any" ? `refuse to launch ${quoted(role)}` : `run ${quoted(role)} without it`;
  const isElsewhere = source.skills("as-pi").names.includes(skill);
  const where =
    findsSkills === "manifests"
      ? 'Of a package, it takes only the paths under "pi.skills", and no pattern.'
      : "It looks only in the skill folders of the project and the user, and follows no link.";
  return {
    code,
    cause: isElsewhere
      ? `Pi has the skill ${quoted(skill)}, but this host does not look where it is.`
      : `No skill in this ${isPack ? "pack" : "set-up"} is named ${quoted(skill)}.`,
    effect: isPack ? `${outcome}, unless the user has such a skill` : outcome,
    hint: isElsewhere ? where : didYouMean(skill, names).trim(),
  };
}

function missingExtension(name: string, { reading, context }: KeyOnHost): Unplaced | undefined {
  const { folder, surroundings } = context;
  // Any other name is a package, or is resolved from wherever the child works.
  if (!folder || !(surroundings ? /^(\.\.?|~)?\// : /^\.\.?\//).test(name)) return undefined;
  if (isPresent(resolveTyped(folder, name, surroundings?.places.home))) return undefined;
  return {
    code: "unknown-extension",
    cause: `${quoted(name)} does not exist.`,
    effect: `run ${quoted(reading.name)} without it`,
    hint: name.startsWith(".") ? "Such a path starts from the role file's folder." : undefined,
  };
}

/** A role that a pack names, and that neither it nor the host has. */
export function missingRole(name: string, reader: Reader, shipped: Shipped): Unplaced | undefined {
  const builtIn = (reader.host.builtinRoles ?? []).flatMap((role) => [role.name, ...(role.aliases ?? [])]);
  const names = [...shipped.roles(reader), ...builtIn];
  const isIt = (each: string): boolean =>
    habitsOf(reader).needsExactRoleNames ? each === name : each.toLowerCase() === name.toLowerCase();
  if (names.some(isIt)) return undefined;
  const hint = didYouMean(name, names).trim();
  if (shipped.needsOthers && !hint) return undefined;
  return {
    code: "unknown-role",
    cause: `Neither the pack nor the host has a role named ${quoted(name)}.`,
    effect: "not launch it, unless the user has such a role",
    hint,
  };
}
