import { type Finding, type Span, wholeFile } from "../diagnostics/finding.ts";
import { quoted } from "../phrases.ts";
import type { Reader } from "./dialects/reader.ts";
import { type Outline, valueSpan } from "./outline.ts";

/** A finding between files, before it is given a place in one of them. */
export type Clash = Omit<Finding, keyof Span>;

/** At the key's value; else at the frontmatter. */
export function placeClash(clash: Clash, outline: Outline | undefined): Finding {
  const entry = outline?.entries.find(({ key }) => key === (clash.key ?? "name"));
  return { ...clash, ...(entry ? valueSpan(entry) : (outline?.opening ?? wholeFile)) };
}

type Policy = NonNullable<Reader["host"]["duplicateRoles"]> | "first-wins";

export function duplicatePolicy({ host, packs }: Reader, isInPack: boolean): Policy {
  return (isInPack ? packs?.duplicates : undefined) ?? host.duplicateRoles ?? "last-wins";
}

/** Of files that give one name, in the host's order: the one that is kept, and a clash for each other. */
export function settleDuplicates<File extends { file: string }>(
  name: string,
  files: File[],
  policy: Policy,
  reader: Reader,
): { winner?: File; losers: [File, Clash][] } {
  if (files.length === 1) return { winner: files[0], losers: [] };
  const winner = policy === "first-wins" ? files[0] : policy === "last-wins" ? files.at(-1) : undefined;
  const effect = winner
    ? `use ${winner.file} and drop this file without a message`
    : policy === "stops"
      ? "fail to list any role at all"
      : "offer no role of that name";
  const losers = files
    .filter((file) => file !== winner)
    .map((loser): [File, Clash] => {
      const other = winner ?? files.find((file) => file !== loser);
      const cause = `Both ${loser.file} and ${other?.file} are named ${quoted(name)}.`;
      return [
        loser,
        { code: "duplicate-name", host: reader.id, cause, effect, hint: "Rename one, or remove it." },
      ];
    });
  return { winner, losers };
}

export function builtinCollision(name: string, { host, packs, id }: Reader): Clash | undefined {
  if (packs?.replacesBuiltins !== false || !host.builtinRoles?.some((role) => role.name === name))
    return undefined;
  return {
    code: "builtin-collision",
    host: id,
    cause: `The host ships its own ${quoted(name)}.`,
    effect: "keep that one and refuse the pack's",
    hint: "Rename the role, or require a release of the host that bundles no roles.",
  };
}

export function notSearched(cause: string, { id }: Reader): Finding {
  const hint = 'Put roles directly in the role folder, under names that end in ".md".';
  return { code: "file-not-searched", ...wholeFile, host: id, cause, effect: "never open it", hint };
}
