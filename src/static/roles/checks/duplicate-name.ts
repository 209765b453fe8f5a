import type { Unplaced } from "../../../base/diagnostics/finding.ts";
import { quoted } from "../../../base/phrases.ts";
import type { Reader } from "../dialects/reader.ts";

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
): { winner?: File; losers: [File, Unplaced][] } {
  if (files.length === 1) return { winner: files[0], losers: [] };
  const winner = policy === "first-wins" ? files[0] : policy === "last-wins" ? files.at(-1) : undefined;
  const effect = winner
    ? `use ${winner.file} and drop this file without a message`
    : policy === "stops"
      ? "fail to list any role at all"
      : "offer no role of that name";
  const losers = files
    .filter((file) => file !== winner)
    .map((loser): [File, Unplaced] => {
      const other = winner ?? files.find((file) => file !== loser);
      const cause = `Both ${loser.file} and ${other?.file} are named ${quoted(name)}.`;
      const clash = {
        code: "duplicate-name",
        host: reader.id,
        cause,
        hint: "Rename one, or remove it.",
      } as const;
      // Learning does not try which of two files a host takes.
      return [loser, reader.learnt ? { ...clash, severity: "warning" } : { ...clash, effect }];
    });
  return { winner, losers };
}
