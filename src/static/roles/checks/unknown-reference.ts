import { resolve } from "node:path";
import { parentModelWord } from "../../../../spec/dialects/parts/conversion.ts";
import { thinkingLevels } from "../../../../spec/profiles/catalog/vocabulary.ts";
import type { Finding, Unplaced } from "../../../base/diagnostics/finding.ts";
import { isPresent, resolveTyped } from "../../../base/files/paths.ts";
import { type Model, type Surroundings, skillsIn } from "../../../base/installed/surroundings.ts";
import { quoted } from "../../../base/phrases.ts";
import { didYouMean } from "../../../base/suggest.ts";
import { splitNames } from "../dialects/lists.ts";
import type { Reader } from "../dialects/reader.ts";
import { habitsOf } from "../dialects/reader.ts";
import { valueSpan } from "../outline.ts";
import { hostValue, type KeySubject } from "../subject.ts";
import { nameSpan } from "../tool-names.ts";

const mostNames = 100;

/** A model, skill or extension that the set-up does not have. Only on hosts whose look-up is known. */
export function unknownReference(subject: KeySubject): Finding[] {
  const { entry, reader, reading, outline, context } = subject;
  const { key } = entry;
  const { surroundings, folder } = context;
  // Another program runs such a role, with models and skills of its own.
  if (!surroundings || !folder || /external/.test(String(hostValue("runner", subject)))) return [];
  const value = hostValue(key, subject);
  if (key === "model" && typeof value === "string") {
    const finding = unknownModel(value, reading.name, reader, surroundings);
    return finding ? [{ ...finding, key, ...valueSpan(entry) }] : [];
  }
  const { skillKeys = [], extensionPathKeys = [] } = habitsOf(reader);
  if (typeof value === "boolean" || ![...skillKeys, ...extensionPathKeys].includes(key)) return [];
  const ownSkills = (splitNames(hostValue("skillPath", subject), reader) ?? []).flatMap((path) =>
    skillsIn(resolve(folder, path)),
  );
  return (splitNames(value, reader) ?? []).slice(0, mostNames).flatMap((name) => {
    const finding = skillKeys.includes(key)
      ? !ownSkills.includes(name) && missingSkill(name, reading.name, surroundings)
      : missingExtension(name, reading.name, folder, surroundings);
    return finding ? [{ ...finding, key, ...nameSpan(name, entry, outline.text) }] : [];
  });
}

export function missingSkill(skill: string, role: string, surroundings: Surroundings): Unplaced | undefined {
  const { names, isWhole } = surroundings.skills();
  if (!isWhole || names.includes(skill) || /^(true|false|none)$/.test(skill)) return undefined;
  return {
    code: "unknown-skill",
    cause: `No skill in this set-up is named ${quoted(skill)}.`,
    effect: `run ${quoted(role)} without it`,
    hint: didYouMean(skill, names).trim(),
  };
}

function missingExtension(
  name: string,
  role: string,
  folder: string,
  { places }: Surroundings,
): Unplaced | undefined {
  // Any other name is a package, or is resolved from wherever the child works.
  if (!/^(\.\.?|~)?\//.test(name)) return undefined;
  if (isPresent(resolveTyped(folder, name, places.home))) return undefined;
  const hint = name.startsWith(".") ? "Such a path starts from the role file's folder." : undefined;
  return {
    code: "unknown-extension",
    cause: `${quoted(name)} does not exist.`,
    effect: `run ${quoted(role)} without it`,
    hint,
  };
}

/** Both hosts ignore letter case, the kind of separator and a date at the end. */
function plain(name: string): string {
  return name
    .toLowerCase()
    .replace(new RegExp(`:(${thinkingLevels.join("|")})$`), "")
    .replace(/[._:]/g, "-")
    .replace(/-\d{4}-?\d\d-?\d\d$/, "");
}

const spellings = new WeakMap<Model[], Set<string>>();

function spellingsOf(models: Model[]): Set<string> {
  const all =
    spellings.get(models) ??
    new Set(models.flatMap(({ provider, id }) => [id, `${provider}/${id}`, `${provider}-${id}`].map(plain)));
  spellings.set(models, all);
  return all;
}

export function unknownModel(
  written: string,
  role: string,
  reader: Reader,
  surroundings: Surroundings,
): Unplaced | undefined {
  const { findsModels } = habitsOf(reader);
  const name = plain(written.trim());
  if (!findsModels || name === "" || name === parentModelWord) return undefined;
  const known = spellingsOf(surroundings.models());
  if (known.has(name)) return undefined;
  const shipped = surroundings.shippedModels();
  const [provider, id] = name.split(/\/(.*)/);
  // Another provider comes from an extension. Without Pi's own list, only a bare word is plainly no id.
  const canTell =
    id === undefined
      ? shipped.length > 0 || (findsModels === "by-id" && /^[a-z]+$/.test(name) && name !== "auto")
      : shipped.some((model) => plain(model.provider) === provider);
  const parts = (id ?? name).split(/[\s/-]+/);
  const isPartOfOne =
    findsModels === "by-part" && [...known].some((each) => parts.every((part) => each.includes(part)));
  if (!canTell || isPartOfOne) return undefined;
  const outcome =
    findsModels === "by-id"
      ? `refuse to launch ${quoted(role)}`
      : `run ${quoted(role)} on the parent's model`;
  const suggestion = didYouMean(
    written,
    surroundings.models().map((model) => `${model.provider}/${model.id}`),
  ).trim();
  return {
    code: "unknown-model",
    cause: `No model that Pi or this set-up lists is named ${quoted(written)}.`,
    effect: `${outcome}, unless an extension adds that model`,
    hint: suggestion || '"pi --list-models" shows the names, to be written as "provider/id".',
  };
}
